unknown-network:
  en: "the profile has requirements for the network \"{name}\", which does not exist; the networks are {known}"
  zh: "判定配置对网络“{name}”提出了要求，但该网络不存在；现有网络为 {known}"
unknown-requirement:
  en: "the network {network} requires \"{name}\", which does not exist; the requirements are {known}"
  zh: "网络 {network} 的要求项“{name}”不存在；可用的要求项为 {known}"
no-requirements:
  en: "the network {network} has an empty list of requirements; choose from {known}"
  zh: "网络 {network} 的要求项列表为空；请从 {known} 中选择"
needs-acceptance:
  en: "soak and require apply only with \"acceptance: true\""
  zh: "soak 和 require 仅在“acceptance: true”时有效"
bad-soak:
  en: "soak must not be negative"
  zh: "soak 不能为负数"
title-cabling:
  en: "Cabling"
  zh: "布线"
title-speed:
  en: "Speed"
  zh: "速率"
title-fec:
  en: "FEC mode"
  zh: "FEC 模式"
title-errors:
  en: "Errors under load"
  zh: "带流量误码"
title-soak:
  en: "Length of the soak"
  zh: "浸泡时长"
title-optics:
  en: "Received light"
  zh: "接收光功率"
title-ber:
  en: "Pre-FEC BER"
  zh: "纠前误码率"
title-hosts:
  en: "Inside the hosts"
  zh: "主机内部"
title-lossless:
  en: "Lossless settings"
  zh: "无损网络配置"
title-throughput:
  en: "Throughput, host cables"
  zh: "吞吐量（主机线缆）"
title-throughput-uplinks:
  en: "Throughput, uplinks"
  zh: "吞吐量（上行链路）"
title-fresh:
  en: "Age of the evidence"
  zh: "证据时效"
lacks-cabling:
  en: Acceptance needs evidence for {count:n} more {count|cable|cables} in {network}. Read the device at either end.
  zh: "验收还需确认 {network} 网络的 {count:n} 根线缆。请读取任一端的设备。"
lacks-speed:
  en: "Acceptance needs the speed of {count:n} more {count|cable|cables} in {network}."
  zh: "验收还缺少 {network} 网络 {count:n} 根线缆的速率。"
lacks-fec:
  en: "Acceptance needs the FEC mode of {count:n} more {count|cable|cables} in {network}. Read it over SSH or gNMI; SNMP does not give it."
  zh: "验收还缺少 {network} 网络 {count:n} 根线缆的 FEC 模式。SNMP 不提供该项，请同时使用 SSH 或 gNMI。"
lacks-errors:
  en: "Acceptance needs two readings with traffic between them on {count:n} more {count|cable|cables} in {network}: an idle link shows no errors. Run a load during --soak."
  zh: "{network} 网络还有 {count:n} 根线缆缺少两次读取之间的流量：空闲链路不会暴露误码。请在 --soak 期间加压。"
lacks-soak:
  en: "Acceptance needs a soak of {soak} on {count:n} more {count|cable|cables} in {network}."
  zh: "{network} 网络还有 {count:n} 根线缆的浸泡时长未达到 {soak}。"
lacks-optics:
  en: Acceptance needs the optical power of {count:n} more {count|cable|cables} in {network}, or a plan whose media column marks {count|it|them} as copper.
  zh: "验收还缺少 {network} 网络 {count:n} 根线缆的光功率；如为铜缆，请在规划的介质列中注明。"
lacks-ber:
  en: "Acceptance needs the pre-FEC BER of {count:n} more {count|cable|cables} in {network}. Read it over SSH or gNMI, or add the output of mlxlink."
  zh: "验收还缺少 {network} 网络 {count:n} 根线缆的纠前误码率。请通过 SSH 或 gNMI 读取，或补充 mlxlink 的输出。"
lacks-hosts:
  en: Acceptance of {network} needs the GPUs and NICs of {count:n} more {count|host|hosts}. Read the hosts over SSH, or add their saved output.
  zh: "{network} 网络的验收还缺少 {count:n} 台主机的内部信息。请通过 SSH 读取主机，或补充主机转储。"
lacks-lossless:
  en: "Acceptance needs the lossless settings (trust, DSCP map, PFC, ECN) of {count:n} more {count|cable|cables} in {network}. Read both ends over SSH."
  zh: "验收还缺少 {network} 网络 {count:n} 根线缆的无损配置（信任模式、DSCP 映射、PFC、ECN）。请通过 SSH 读取两端。"
lacks-throughput:
  en: "Acceptance needs a throughput test of {count:n} more host {count|cable|cables} in {network}. `railcheck export pairs` lists the tests."
  zh: "{network} 网络还有 {count:n} 根主机线缆缺少吞吐量测试。`railcheck export pairs` 可列出所需测试。"
lacks-throughput-uplinks:
  en: "Acceptance needs throughput tests that cross {count:n} more {count|uplink|uplinks} in {network}. `railcheck export pairs` lists the tests."
  zh: "{network} 网络还有 {count:n} 条上行链路未被吞吐量测试覆盖。`railcheck export pairs` 可列出所需测试。"
lacks-fresh:
  en: "The evidence for {count:n} {count|cable|cables} in {network} is more than {age} old."
  zh: "{network} 网络 {count:n} 根线缆的证据已超过 {age}。"
shortest:
  en: "The shortest was {time}."
  zh: "最短仅为 {time}。"
at:
  en: This applies to {ports}.
  zh: "涉及 {ports}。"
limit-cabling:
  en: "Every cable up, and as planned"
  zh: "全部线缆连通，位置与规划一致"
limit-speed:
  en: "As planned"
  zh: "与规划一致"
limit-fec:
  en: As planned, and the same at both ends
  zh: "与规划一致，且两端相同"
limit-errors:
  en: "At most {errors:n} new, in {gigabytes} GB or more"
  zh: "新增不超过 {errors:n} 个，流量不少于 {gigabytes} GB"
limit-soak:
  en: "At least {soak} on each cable"
  zh: "每根线缆不少于 {soak}"
limit-optics:
  en: "Within each module's alarm limits"
  zh: "在各模块告警门限之内"
limit-ber:
  en: "Below {ber}"
  zh: "低于 {ber}"
limit-hosts:
  en: All cards present, with PCIe links at full width and speed
  zh: "板卡齐全，PCIe 链路满速"
limit-lossless:
  en: "The stated DSCP is lossless at both ends; no new drops or pause storms"
  zh: "规定的 DSCP 在两端均无损；无新增丢包或暂停帧风暴"
limit-fresh:
  en: "At most {age}"
  zh: "不超过 {age}"
no-least-soak:
  en: "The profile sets none"
  zh: "判定配置未作规定"
any-test:
  en: "A test of every cable"
  zh: "每根线缆均经测试"
at-least:
  en: "At least {limits}"
  zh: "不低于 {limits}"
least-gbps:
  en: "{value} Gbit/s"
  zh: "{value} Gbit/s"
least-percent:
  en: "{value}% of the link"
  zh: "链路速率的 {value}%"
least-percent_of_median:
  en: "{value}% of the median"
  zh: "中位数的 {value}%"
faults:
  en: "{count:n} {count|fault|faults}"
  zh: "{count:n} 项故障"
light:
  en: "{power} dBm"
  zh: "{power} dBm"
light-and-margin:
  en: "{power} dBm; margin {margin} dB"
  zh: "{power} dBm；余量 {margin} dB"
speed:
  en: "{speed} of {planned}"
  zh: "{speed}（规划 {planned}）"
new-errors:
  en: "{count:n} new {count|error|errors}"
  zh: "新增 {count:n} 个"
rate:
  en: "{rate} Gbit/s"
  zh: "{rate} Gbit/s"
range:
  en: "{from} to {to}"
  zh: "{from} 至 {to}"
hours:
  en: "{count} h"
  zh: "{count} 小时"
soak:
  en: "Soak: {time} on {count:n} {count|cable|cables}."
  zh: "浸泡测试：{count:n} 根线缆，时长 {time}。"
load:
  en: "Load: {median} Gbit/s on the median cable, {least} on the least loaded."
  zh: "负载：中位数 {median} Gbit/s，最低 {least} Gbit/s。"
network-verdict:
  en: "{network}: {verdict}"
  zh: "{network}：{verdict}"
gap-waived:
  en: "Waived: {gap}"
  zh: "已豁免：{gap}"
gap-id:
  en: "{gap} [{id}]"
  zh: "{gap} [{id}]"
soak-flag-short:
  en: "--soak is {soak}, and the profile asks for {least}. Without an earlier reading, this run will be incomplete."
  zh: "--soak 为 {soak}，而判定配置要求 {least}。如无更早的读数，本次结果将为未查全。"
flag-profile:
  en: with --check, say which requirements of this acceptance `profile` cannot be checked on the devices
  zh: 与 --check 同用：指出该验收`判定配置`中的哪些要求项无法在设备上检查
profile-needs-check:
  en: "--profile is for collect --check; a snapshot is judged by railcheck verify"
  zh: "--profile 仅用于 collect --check；快照请用 railcheck verify 判定"
not-an-acceptance:
  en: 'the profile {profile} does not set "acceptance: true", so it has no requirements to check'
  zh: "判定配置 {profile} 不是验收配置，没有可检查的要求项"
check-heading:
  en: "Requirements of the network {network}"
  zh: "网络 {network} 的验收要求"
check-shown:
  en: can be checked
  zh: 可以检查
check-untried:
  en: "not tried: it applies to none of the ports that were read"
  zh: "未能试验：不适用于已读取的任何端口"
check-throughput:
  en: "needs traffic tests: `railcheck export pairs --format script` writes them"
  zh: 需要打流测试：可用 `railcheck export pairs --format script` 生成
check-lacks:
  en: CANNOT BE CHECKED on cables like {cables}. {remedy}
  zh: 无法检查：与 {cables} 同类的线缆。{remedy}
check-lacks-hosts:
  en: "CANNOT BE CHECKED: no host gave the data for {what}. Read the hosts over SSH with --sudo, and install lspci and the GPU's tools there."
  zh: 无法检查：没有主机提供“{what}”所需的数据。请通过 SSH 加 --sudo 读取主机，并在主机上安装 lspci 和 GPU 工具。
remedy-cabling:
  en: Put the device at one end in the inventory, and enable LLDP at both ends.
  zh: "请将任一端设备加入设备清单，并在两端开启 LLDP。"
remedy-speed:
  en: "Give the account read permission for the interfaces: IF-MIB over SNMP, or over SSH or gNMI."
  zh: "请授予账号读取接口的权限：SNMP 的 IF-MIB，或 SSH、gNMI。"
remedy-fec:
  en: Enable SSH or gNMI at one end; SNMP does not give the FEC mode.
  zh: "请在任一端开启 SSH 或 gNMI；SNMP 不提供 FEC 模式。"
remedy-errors:
  en: "Give the account read permission for the counters: IF-MIB and EtherLike-MIB over SNMP, or over SSH or gNMI."
  zh: "请授予账号读取计数器的权限：SNMP 的 IF-MIB 和 EtherLike-MIB，或 SSH、gNMI。"
remedy-optics:
  en: Enable the modules' monitoring (DOM), and use --sudo on Linux. If the cables are copper, say so in the plan's media column.
  zh: "请开启光模块监控（DOM），Linux 设备需加 --sudo。如为铜缆，请在规划的介质列中注明。"
remedy-ber:
  en: Enable SSH or gNMI at the switch, or install mlxlink on the hosts and use --sudo.
  zh: "请在交换机上开启 SSH 或 gNMI，或在主机上安装 mlxlink 并加 --sudo。"
remedy-lossless:
  en: Set `roce` in the site file, enable SSH at both ends, and install dcb or mlnx_qos on the hosts.
  zh: "请在站点文件中填写 `roce`，在两端开启 SSH，并在主机上安装 dcb 或 mlnx_qos。"
wrote:
  en: "The reports are in {folder}; open certificate.pdf, or its annex report.xlsx."
  zh: "报告已写入 {folder}；请打开 certificate.pdf 或其附件 report.xlsx。"
