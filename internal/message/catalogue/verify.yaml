bad-selector:
  en: '"{selector}" is not a selector; write KEY=VALUE, where KEY is device, rack, room, role, network, plane, unit, rail, sheet, media or module'
  zh: "“{selector}”不是有效的筛选条件；请写成 键=值，键可以是 device、rack、room、role、network、plane、unit、rail、sheet、media 或 module"
no-match:
  en: "no cable matches {selectors}"
  zh: "没有线缆符合 {selectors}"
list:
  en: "{items}"
  zh: "{items}"
more:
  en: "{count:n} more"
  zh: "其余 {count:n} 项"
cabling:
  en: cabling
  zh: 布线
covers-only:
  en: "{what} only"
  zh: "仅{what}"
covers-nothing:
  en: nothing, because there is no evidence
  zh: 无（缺少证据）
unreachable:
  en: "{device} did not answer: {cause}."
  zh: "{device} 无响应：{cause}。"
seen-from-afar:
  en: "{silence} Its neighbours saw {seen:n} of its {planned:n} {planned|cable|cables}."
  zh: "{silence}其 {planned:n} 根线缆中有 {seen:n} 根已从对端确认。"
interrupted:
  en: "The run ended before {count:n} {count|device was|devices were} read: {devices}."
  zh: "运行中断，{count:n} 台设备未读取：{devices}。"
not-asked:
  en: "{count:n} {count|device was|devices were} not read, so {count|its|their} cables can be checked only from the other end: {devices}."
  zh: "{count:n} 台设备未读取，其线缆只能从对端核验：{devices}。"
not-asked-brief:
  en: "{count:n} {count|device|devices}"
  zh: "{count:n} 台设备"
read-unplanned:
  en: "The evidence has {count:n} {count|device|devices} that the plan does not name: {devices}."
  zh: "证据中有 {count:n} 台设备不在规划内：{devices}。"
table-neighbours:
  en: "{device} did not give all its neighbours: {cause}."
  zh: "{device} 的邻居表不完整：{cause}。"
table-counters:
  en: "{device} did not give all its counters: {cause}."
  zh: "{device} 的计数器不完整：{cause}。"
table-optics:
  en: "{device} did not give all its optics: {cause}."
  zh: "{device} 的光模块数据不完整：{cause}。"
table-host:
  en: "{device} did not give all the facts of its GPUs and NICs: {cause}."
  zh: "{device} 的 GPU 与网卡信息不完整：{cause}。"
table-ports:
  en: "{device} did not give all its ports: {cause}."
  zh: "{device} 的端口表不完整：{cause}。"
unverified-one:
  en: "{a} to {z} is unverified. {detail}"
  zh: "{a} 至 {z} 未核实。{detail}"
unverified-many:
  en: "{count:n} cables are unverified for the same reason; the first is {a} to {z}. {detail}"
  zh: "{count:n} 根线缆因同一原因未核实，第一根为 {a} 至 {z}。{detail}"
refused-row:
  en: "{place} was refused, so its cable was not checked: {cause}"
  zh: "{place}无法读取，该线缆未检查：{cause}"
