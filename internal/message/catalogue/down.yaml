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
  en: "No light reaches {port}, although it does the other way."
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
  en: It worked in the baseline, so it broke.
  zh: 基线中工作正常，属于新发生的故障。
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
  en: "{place}: clean the fibre of {ports} at both ends; failing that, replace it or the far module."
  zh: "{place}：清洁 {ports} 光纤的两端；若无效，更换光纤或对端模块。"
do-speed-mismatch:
  en: "{place}: set the same speed at both ends of {ports}."
  zh: "{place}：将 {ports} 两端的速率配置一致。"
do-fec-mismatch:
  en: "{place}: set the same FEC at both ends of {ports}."
  zh: "{place}：将 {ports} 两端的 FEC 配置一致。"
do-negotiation:
  en: "{place}: set speed, FEC and auto-negotiation alike at both ends of {ports}."
  zh: "{place}：将 {ports} 两端的速率、FEC 和自协商配置一致。"
do-light-no-link:
  en: "{place}: compare speed, FEC and breakout at both ends of {ports}."
  zh: "{place}：核对 {ports} 两端的速率、FEC 和拆分配置。"
do-seated-no-link:
  en: "{place}: reseat the cable of {ports} at both ends; failing that, replace it."
  zh: "{place}：重新插拔 {ports} 线缆的两端；若无效则更换。"
device:
  en: "{device} shows no life: none of its {count:n} cables has a link."
  zh: "{device} 没有任何运行迹象：其 {count:n} 根线缆均无链路。"
device-answers:
  en: "{device} answers, but none of its {count:n} cables has a link."
  zh: "{device} 有响应，但其 {count:n} 根线缆均无链路。"
rack:
  en: "Rack {rack} shows no life: none of the {count:n} cables of its {devices:n} devices has a link."
  zh: "机柜 {rack} 没有任何运行迹象：{devices:n} 台设备的 {count:n} 根线缆均无链路。"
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
  en: "{cables:n} {cables|cable is|cables are} pending, since {count:n} {count|device shows|devices show} no life yet: {devices}."
  zh: "{cables:n} 根线缆待安装，{count:n} 台设备尚无运行迹象：{devices}。"
one-reseat:
  en: "{place} {port}: this link has worked. Find what was pulled or damaged on the cable from {far}, reseat both ends, and replace it if the link stays down."
  zh: "{place} {port}：该链路此前正常。请检查来自 {far} 的线缆是否被拔出或损坏，重新插拔两端；若仍不通则更换。"
many-reseat:
  en: "{place}: the {count:n} links of {ports} have worked. Find what was pulled or damaged, reseat both ends of each cable, and replace any whose link stays down."
  zh: "{place}：{ports} 的 {count:n} 条链路此前正常。请检查线缆是否被拔出或损坏，重新插拔各线缆两端；仍不通的予以更换。"
breakout-plug-in:
  en: "{place} {cage}: plug in the breakout cable's shared plug, and then check each of its legs."
  zh: "{place} {cage}：请插上分支线缆的汇聚端插头，再逐一检查各分支。"
breakout-reseat:
  en: "{place} {cage}: the legs of this breakout cable have worked. Reseat its shared plug, and replace the cable if they stay down."
  zh: "{place} {cage}：该分支线缆的各分支此前正常。请重新插拔汇聚端插头；若仍不通则更换线缆。"
