help:
  en: |
    Say what changed since last time

    It compares two snapshots, or the newest snapshot in a folder with the earlier ones. With --live, it first adds a new one.
    It prints nothing if everything was read and nothing changed, so it suits cron.
    It exits 1 for a change or a new fault, and 3 if something that was read last time could not be read now.
  zh: |
    列出自上次以来的变化

    比较两份快照，或把文件夹中最新的快照与之前的比较。加 --live 时，先采集一份新快照。
    全部读到且没有变化时不输出任何内容，适合 cron。
    有变化或新故障时退出码为 1；上次读到的内容本次未能读到时为 3。
flag-plan:
  en: "also compare with this `plan`, and say which faults are new, fixed or still open"
  zh: "同时对照此`规划`：新增、已修复和仍未解决的问题"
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
rebooted:
  en: "{device} restarted."
  zh: "{device} 重启过。"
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
  en: "{port} is now connected to {far}."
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
  en: "{port} has a different module: it was {was}, and is now {now}."
  zh: "{port} 的模块已更换：原为 {was}，现为 {now}。"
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
  zh: 未查全
period:
  en: "{from} to {to}"
  zh: "{from} 至 {to}"
count-change:
  en: "{count:n} {count|change|changes}"
  zh: "{count:n} 项变化"
count-new:
  en: "{count:n} new {count|fault|faults}"
  zh: "{count:n} 个新故障"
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
in-doubt:
  en: "{device} may have other neighbours on {ports}, but the evidence is not clear. Read both ends again."
  zh: "{device} 的 {ports} 邻居可能已变化，但证据不明确。请重新读取两端。"
worse:
  en: "Worse: {fault}"
  zh: "加重：{fault}"
ran-out:
  en: "Its waiver expired on {date}."
  zh: "其豁免已于 {date} 到期。"
fading:
  en: "{port} receives {loss} dB less than at its best on lane {lane}: {power} dBm."
  zh: "{port} 通道 {lane} 的接收光功率比最好时低 {loss} dB：{power} dBm。"
ber-rising:
  en: "{port} has a pre-FEC BER of {ber}, up from {best}."
  zh: "{port} 的纠前误码率从 {best} 升至 {ber}。"
upgraded-os:
  en: "{devices} went from version {was} to {now}."
  zh: "{devices} 的版本从 {was} 变为 {now}。"
upgraded-driver:
  en: "The GPU driver went from {was} to {now} on {devices}."
  zh: "{devices} 的 GPU 驱动从 {was} 变为 {now}。"
upgraded-firmware:
  en: "NIC firmware went from {was} to {now} on {devices}."
  zh: "{devices} 的网卡固件从 {was} 变为 {now}。"
nic-replaced:
  en: "{device} has a different NIC at {ports}: it was {was}, and is now {now}."
  zh: "{device} 的 {ports} 更换了网卡：原为 {was}，现为 {now}。"
adapter-replaced:
  en: "{device} has a different NIC: it was {was}, and is now {now}."
  zh: "{device} 更换了网卡：原为 {was}，现为 {now}。"
gpudirect-lost:
  en: "GPUDirect is gone on {devices}: load {module} again."
  zh: "{devices} 的 GPUDirect 已失效：请重新加载 {module}。"
more-renamed:
  en: "{count:n} more {count|device has|devices have} a new name."
  zh: "另有 {count:n} 台设备改了名。"
amend-names:
  en: "The plan has the old names; --out writes amended-plan.csv with the new ones."
  zh: "规划中仍是旧名称；--out 会写出使用新名称的 amended-plan.csv。"
partly-read:
  en: "{device} no longer gives all its {tables}."
  zh: "{device} 不再完整提供：{tables}。"
table-ports:
  en: "ports"
  zh: "端口"
table-neighbors:
  en: "neighbours"
  zh: "邻居"
table-counters:
  en: "counters"
  zh: "计数器"
table-optics:
  en: "optics"
  zh: "光模块"
table-host:
  en: "GPUs and NICs"
  zh: "GPU 和网卡"
transport-unused:
  en: "{device} answered over {via} last time, and was not asked that way now."
  zh: "{device} 上次通过 {via} 应答，本次未用该方式读取。"
transport-failed:
  en: "{device} no longer answers over {via}: {cause}"
  zh: "{device} 不再通过 {via} 应答：{cause}"
waiver-idle:
  en: "{id}: this run found nothing about these devices ({reason})"
  zh: "{id}：本次运行未发现这些设备的问题（{reason}）"
verdict-noted:
  en: "NO NEW FAULT"
  zh: "无新故障"
title-new:
  en: "New faults with no job"
  zh: "没有对应任务的新故障"
title-open:
  en: "Still open"
  zh: "仍未解决"
title-fixed:
  en: "Repairs"
  zh: "已修复的故障"
title-expired:
  en: "Waivers that no longer apply"
  zh: "不再适用的豁免"
reminder:
  en: "{count:n} {count|fault is|faults are} still open, at {devices}, since {date}. --all lists them."
  zh: "仍有 {count:n} 个故障未解决，涉及 {devices}，始于 {date}。--all 可列出全部。"
flag-live:
  en: "read the devices first, and store the snapshot in FOLDER under a new name"
  zh: "先读取设备，并以新文件名把快照存入 FOLDER"
flag-metrics:
  en: write the fabric's Prometheus metrics to this `file`; counters are compared with the previous snapshot
  zh: 把网络的 Prometheus 指标写入此`文件`；计数器与上一份快照比较
live-needs-folder:
  en: "--live takes one argument: the folder that holds the snapshots"
  zh: "--live 只接受一个参数：存放快照的文件夹"
no-snapshot:
  en: "{file}: it holds no snapshot, and may be empty or cut short"
  zh: "{file}：其中没有快照，可能为空或不完整"
history-help:
  en: "Show a port's light, BER, errors, flaps, peer and module over time"
  zh: "显示端口的光功率、误码率、错包、闪断、对端和光模块随时间的变化"
history-flag-plan:
  en: also accept the names that this `plan` gives to devices and ports
  zh: 也按此`规划`中的名称识别设备和端口
history-unknown:
  en: "no snapshot in {folder} has {name}; `railcheck show ports SNAPSHOT` lists the names"
  zh: "{folder} 中没有任何快照包含 {name}；`railcheck show ports SNAPSHOT` 可列出名称"
shortened:
  en: "--all lists everything."
  zh: "--all 可列出全部内容。"
site-duration:
  en: "{key} must be a duration, such as 90s or 2m"
  zh: "{key} 必须是时长，例如 90s 或 2m"
page-title:
  en: "Drift report"
  zh: "变化报告"
forecast-rx_dbm:
  en: "{port} receives {value} dBm, and will be down to {limit} dBm around {date}."
  zh: "{port} 的接收光功率为 {value} dBm，预计 {date} 前后降至 {limit} dBm。"
forecast-pre_fec_ber:
  en: "{port} has a pre-FEC BER of {value}, and will reach {limit} around {date}."
  zh: "{port} 的纠前误码率为 {value}，预计 {date} 前后达到 {limit}。"
measure-rx_dbm:
  en: "Light, dBm"
  zh: "光功率（dBm）"
measure-pre_fec_ber:
  en: "Pre-FEC BER"
  zh: "纠前误码率"
measure-new_errors:
  en: "New errors"
  zh: "新增错包"
measure-new_flaps:
  en: "New flaps"
  zh: "新增闪断"
other-module:
  en: "{date}: module {was} was replaced by {now}."
  zh: "{date}：光模块由 {was} 换为 {now}。"
other-peer:
  en: "{date}: connected to {now}, and no longer to {was}."
  zh: "{date}：对端由 {was} 变为 {now}。"
