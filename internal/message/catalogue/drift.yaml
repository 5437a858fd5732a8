help:
  en: "Say what changed between two snapshots, or in the newest of a folder of them"
  zh: "比较两份快照，或文件夹中最新的快照，列出变化"
flag-plan:
  en: "also judge against this plan: new, fixed and still open"
  zh: "同时对照此规划：新增、已修复和仍未解决的问题"
too-few:
  en: "drift needs two snapshots: give OLD and NEW, or a folder that holds at least two"
  zh: "drift 需要两份快照：请给出旧、新两份，或一个至少包含两份快照的文件夹"
swapped:
  en: "{first} is newer than {second}; give the older snapshot first"
  zh: "{first} 比 {second} 新；请先给出较旧的快照"
new:
  en: "New: {fault}"
  zh: "新增：{fault}"
open:
  en: "Open since {since}: {fault}"
  zh: "自 {since} 起未解决：{fault}"
fixed:
  en: "Fixed: {fault}"
  zh: "已修复：{fault}"
first-read:
  en: "{device} was read for the first time."
  zh: "首次读取到 {device}。"
replaced:
  en: "{device} was replaced: it was {was}, and is now {now}."
  zh: "{device} 已被更换：原为 {was}，现为 {now}。"
renamed:
  en: "{was} is now named {now}."
  zh: "{was} 已更名为 {now}。"
upgraded:
  en: "{device} went from version {was} to {now}."
  zh: "{device} 的版本由 {was} 变为 {now}。"
rebooted:
  en: "{device} restarted."
  zh: "{device} 重启过。"
partly-read:
  en: "{device} did not give all its ports, neighbours, counters or optics this time."
  zh: "{device} 本次提供的端口、邻居、计数或光模块信息不完整。"
unread:
  en: "{device} was not read; it last answered at {time}."
  zh: "{device} 本次未读取，上次响应时间为 {time}。"
moved:
  en: "{port} now goes to {now}; it went to {was}."
  zh: "{port} 现连接 {now}，原连接 {was}。"
more-moved:
  en: "{count:n} more {count|cable|cables} moved with them."
  zh: "另有 {count:n} 根线缆随之移动。"
port-down:
  en: "{port} went down."
  zh: "{port} 已 down。"
down:
  en: "{port} to {far} went down."
  zh: "{port} 至 {far} 的链路已 down。"
silent:
  en: "{port} to {far} is still up, but no neighbour is heard on it any more."
  zh: "{port} 至 {far} 仍为 up，但已收不到邻居信息。"
lost:
  en: "{port} to {far} is gone."
  zh: "{port} 至 {far} 的连接已消失。"
added:
  en: "{port} is now joined to {far}."
  zh: "{port} 新连接至 {far}。"
all-lost:
  en: "{device} lost all its {count:n} links."
  zh: "{device} 的 {count:n} 条链路全部消失。"
all-added:
  en: "{device} came up with {count:n} links."
  zh: "{device} 上线，新增 {count:n} 条链路。"
setting:
  en: "{port} went from {what} {was} to {now}."
  zh: "{port} 的 {what} 由 {was} 变为 {now}。"
optic:
  en: "{port} has another module: it was {was}, and is now {now}."
  zh: "{port} 的模块已更换：原为 {was}，现为 {now}。"
fading:
  en: "{port} receives {loss} dB less than before on lane {lane}: {power} dBm."
  zh: "{port} 通道 {lane} 的收光比此前下降 {loss} dB，现为 {power} dBm。"
faulty-part:
  en: "The fault followed part {serial} from {was} to {now}: that is the part to return."
  zh: "故障随部件 {serial} 从 {was} 转移到 {now}：应退换该部件。"
verdict-pass:
  en: "UNCHANGED"
  zh: "无变化"
verdict-fail:
  en: "CHANGED"
  zh: "有变化"
verdict-incomplete:
  en: "INCOMPLETE"
  zh: "不完整"
period:
  en: "{from} to {to}"
  zh: "{from} 至 {to}"
count-change:
  en: "{count:n} {count|change|changes}"
  zh: "{count:n} 项变化"
count-new:
  en: "{count:n} new {count|fault|faults}"
  zh: "{count:n} 个新问题"
count-fixed:
  en: "{count:n} fixed"
  zh: "{count:n} 个已修复"
count-open:
  en: "{count:n} still open"
  zh: "{count:n} 个仍未解决"
count-unread:
  en: "{count:n} not read"
  zh: "{count:n} 项未读取"
no-change:
  en: "no change"
  zh: "没有变化"
title-change:
  en: "Changes"
  zh: "变化"
title-faults:
  en: "Faults"
  zh: "问题"
in-doubt:
  en: "{device} may have other neighbours on {ports}, but the evidence is not clear. Read both ends again."
  zh: "{device} 的 {ports} 邻居可能已变化，但证据不明确。请重新读取两端。"
