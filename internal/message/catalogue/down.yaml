unlike:
  en: "The ends differ: {port} has {own}, and {far} has {other}."
  zh: "两端不一致：{port} 为 {own}，{far} 为 {other}。"
why-not-split:
  en: "{port} does not exist, because its cage is not split."
  zh: "{port} 不存在，所在端口未拆分。"
why-split:
  en: "{port} is split into legs, and the plan uses it whole."
  zh: "{port} 已被拆分，而规划按整口使用。"
why-no-such-port:
  en: "{port} is not among the ports that the device lists."
  zh: "设备的端口列表中没有 {port}。"
why-no-such-interface:
  en: "{port} is not among the interfaces that the device lists."
  zh: "设备的接口列表中没有 {port}。"
why-error-disabled:
  en: "{port} is error-disabled."
  zh: "{port} 处于 error-disabled 状态。"
why-shut:
  en: "{port} is shut down in the configuration."
  zh: "{port} 在配置中被关闭。"
why-no-module:
  en: "{port} holds no module."
  zh: "{port} 未插模块。"
why-bad-module:
  en: "{port} does not accept its module."
  zh: "{port} 无法识别或不支持所插模块。"
why-no-light-one-way:
  en: No light reaches {port}, but the far end receives light.
  zh: "{port} 收无光，反方向有光。"
why-no-light:
  en: "No light at {port}; its module is present."
  zh: "{port} 收无光，模块在位。"
why-negotiation:
  en: "{port} could not agree on settings with the far end."
  zh: "{port} 与对端协商失败。"
why-light-no-link:
  en: "Light arrives at both ends, but {port} has no link."
  zh: "两端均有收光，但 {port} 链路未建立。"
why-seated-no-link:
  en: "The right cable is in both ports, but {port} has no link."
  zh: "线缆两端位置正确，但 {port} 链路未建立。"
why-no-link:
  en: "{port} has no link."
  zh: "{port} 链路未建立。"
one-plug-in:
  en: "{place} {port}: plug in the cable from {far}."
  zh: "{place} {port}：插上来自 {far} 的线缆。"
many-plug-in:
  en: "{place}: plug in the {count:n} cables of {ports}, at both ends."
  zh: "{place}：插好 {ports} 的 {count:n} 根线缆（两端都要检查）。"
both-ends:
  en: The cable joins the right devices, but is in a spare port at both ends.
  zh: 线缆连接的设备正确，但两端都插在了空闲端口上。
broke:
  en: It worked in the baseline.
  zh: 基线中该链路正常。
do-not-split:
  en: "{place}: configure the breakout for {ports}."
  zh: "{place}：为 {ports} 配置端口拆分。"
do-split:
  en: "{place}: undo the breakout of {ports}."
  zh: "{place}：取消 {ports} 的端口拆分。"
do-no-such-port:
  en: "{place}: configure {ports}, or correct the plan."
  zh: "{place}：配置 {ports}，或更正规划。"
do-no-such-interface:
  en: "{place}: check that the adapter of {ports} is seated and has its driver."
  zh: "{place}：检查 {ports} 所在网卡是否插好、驱动是否加载。"
do-error-disabled:
  en: "{place}: find why {ports} {count|was|were} error-disabled, then enable {count|it|them} again."
  zh: "{place}：查明 {ports}（{count:n} 个端口）被 error-disable 的原因后重新启用。"
do-shut:
  en: "{place}: enable {ports}."
  zh: "{place}：启用 {ports}。"
do-bad-module:
  en: "{place}: reseat the module in {ports}, or replace it with a supported one."
  zh: "{place}：重新插拔 {ports} 的模块，或更换为受支持的型号。"
do-module-mismatch:
  en: "{place}: fit modules of one kind at both ends of {ports}."
  zh: "{place}：为 {ports} 的两端换上同类型的模块。"
do-no-light-one-way:
  en: "{place}: clean the fibre of {ports} at both ends; if that does not help, replace it or the far module."
  zh: "{place}：清洁 {ports} 光纤的两端；若无效，更换光纤或对端模块。"
do-speed-mismatch:
  en: "{place}: set the same speed at both ends of {ports}."
  zh: "{place}：将 {ports} 两端的速率配置一致。"
do-fec-mismatch:
  en: "{place}: set the same FEC at both ends of {ports}."
  zh: "{place}：将 {ports} 两端的 FEC 配置一致。"
do-negotiation:
  en: "{place}: set the same speed, FEC and auto-negotiation at both ends of {ports}."
  zh: "{place}：将 {ports} 两端的速率、FEC 和自协商配置一致。"
do-light-no-link:
  en: "{place}: compare speed, FEC and breakout at both ends of {ports}."
  zh: "{place}：核对 {ports} 两端的速率、FEC 和拆分配置。"
do-seated-no-link:
  en: "{place}: reseat the cable of {ports} at both ends; if that does not help, replace it."
  zh: "{place}：重新插拔 {ports} 线缆的两端；若无效则更换。"
device:
  en: "{device} seems to be off: none of its {count:n} cables has a link."
  zh: "{device} 似乎未上电：其 {count:n} 根线缆均无链路。"
device-answers:
  en: "{device} answers, but none of its {count:n} cables has a link."
  zh: "{device} 有响应，但其 {count:n} 根线缆均无链路。"
rack:
  en: "Rack {rack} seems to be off: none of the {count:n} cables of its {devices:n} devices has a link."
  zh: 机柜 {rack} 似乎未上电：{devices:n} 台设备的 {count:n} 根线缆均无链路。
power-device:
  en: "{place}: check that it is installed and has power."
  zh: "{place}：检查设备是否已上架并通电。"
cable-device:
  en: "{place}: check that its cables have been run and plugged in."
  zh: "{place}：检查其线缆是否已布放并插好。"
power-rack:
  en: "Rack {rack}: check that it is installed and has power."
  zh: "机柜 {rack}：检查设备是否已安装并通电。"
pending:
  en: "{cables:n} {cables|cable is|cables are} pending, because {count:n} {count|device is|devices are} not running yet: {devices}."
  zh: "{cables:n} 根线缆待安装，{count:n} 台设备尚未运行：{devices}。"
one-reseat:
  en: "{place} {port}: reseat the cable from {far} at both ends. Replace it if it is damaged or the link stays down."
  zh: "{place} {port}：重新插拔来自 {far} 的线缆的两端。若线缆损坏或仍不通，则更换。"
many-reseat:
  en: "{place}: reseat the {count:n} cables of {ports} at both ends. Replace any that is damaged or stays down."
  zh: "{place}：重新插拔 {ports} 的 {count:n} 根线缆的两端。损坏或仍不通的予以更换。"
breakout-plug-in:
  en: "{place} {cage}: plug in the breakout cable's shared plug, and then check each of its legs."
  zh: "{place} {cage}：请插上分支线缆的汇聚端插头，再逐一检查各分支。"
breakout-reseat:
  en: "{place} {cage}: reseat the breakout cable's shared plug. Replace the cable if its legs stay down."
  zh: "{place} {cage}：重新插拔分支线缆的汇聚端插头。若各分支仍不通，则更换线缆。"
