out-of-range:
  en: "{key} is {value}; it must be from {least:n} to {most:n}"
  zh: "{key} 为 {value}，应在 {least:n} 到 {most:n} 之间"
bad-choice:
  en: '{key} cannot be "{value}"; the choices are {choices}'
  zh: "{key} 不能是“{value}”；可选值有 {choices}"
bad-speed:
  en: '{key} is "{value}", which is not a speed; write it as 400G or NDR'
  zh: "{key} 为“{value}”，不是有效的速率；请写成 400G 或 NDR 的形式"
nics-are-rails:
  en: "compute.nics differs from rails; give the number of compute NICs as rails alone"
  zh: "compute.nics 与 rails 不一致；计算网卡的数量只需用 rails 指定"
needs:
  en: "{key} needs {other} as well"
  zh: "使用 {key} 时还须指定 {other}"
only-management:
  en: "{key} belongs under management"
  zh: "{key} 只能写在 management 之下"
planes:
  en: "{key} is {planes}, but a host's {ports} ports cannot be divided evenly among that many; the choices are {fit}"
  zh: "{key} 为 {planes}，而每台主机的 {ports} 个端口无法均分；可取 {fit}"
host-ports:
  en: "{key} lists {count} {count|name|names}, and a host has {ports} {ports|port|ports} on this network"
  zh: "{key} 列出了 {count} 个名称，而每台主机在该网络上有 {ports} 个端口"
no-fit:
  en: "the {network} network does not fit: {fault}"
  zh: "{network} 网络无法容纳：{fault}"
no-fit-but:
  en: "the {network} network does not fit: {fault}. It would fit with {options}"
  zh: "{network} 网络无法容纳：{fault}。可改为 {options}"
or:
  en: "{first}, or with {second}"
  zh: "{first}，或 {second}"
try-hosts:
  en: "{hosts:n} {hosts|host|hosts}"
  zh: "{hosts:n} 台主机"
try-key:
  en: "{key} {value}"
  zh: "{key} {value}"
leaf-full:
  en: "a leaf with {hosts} {hosts|host|hosts} needs {down} ports down and {up} up, and has {radix}, which is enough for {most}"
  zh: "接入 {hosts} 台主机的 Leaf 需要 {down} 个下行口和 {up} 个上行口，但只有 {radix} 个端口，最多可接 {most} 台"
one-tier:
  en: one tier connects at most {most} hosts
  zh: "单层组网最多连接 {most} 台主机"
spines-uneven:
  en: a leaf's {uplinks} uplinks do not divide evenly among {spines} spines; the choices are {fit}
  zh: "每台 Leaf 的 {uplinks} 条上行链路无法均分到 {spines} 台 Spine；spines 可取 {fit}"
spine-full:
  en: "in two tiers, {leaves:n} leaves need {need:n} ports on each spine, which has {radix}"
  zh: "两层组网时，{leaves:n} 台 Leaf 要求每台 Spine 提供 {need:n} 个端口，而它只有 {radix} 个"
pod-full:
  en: "a spine with {units} {units|unit|units} in its pod needs {down} ports down and {up} up, and has {radix}, which is enough for {most}"
  zh: "每个 Pod 含 {units} 个单元时，Spine 需要 {down} 个下行口和 {up} 个上行口，但只有 {radix} 个端口，最多可接 {most} 个单元"
core-full:
  en: "{pods:n} pods need a port each on a core, which has {radix}"
  zh: "{pods:n} 个 Pod 各需占用 Core 的一个端口，而它只有 {radix} 个"
one-group:
  en: "a Dragonfly+ needs two groups, and these hosts make one; lower hosts_per_unit or units_per_pod"
  zh: "Dragonfly+ 至少需要两个组，而这些主机只够一个组；请调小 hosts_per_unit 或 units_per_pod"
groups:
  en: "each of {groups:n} groups must reach all the others, and has {links:n} links to do it"
  zh: "{groups:n} 个组须两两互联，而每组只有 {links:n} 条组间链路"
too-many-links:
  en: "the spec makes {links:n} links or more, and the limit is {most:n}"
  zh: "该规格至少会生成 {links:n} 条链路，超过 {most:n} 条的上限"
in-key:
  en: "{key}: {cause}"
  zh: "{key}：{cause}"
template-long:
  en: "a template has at most {most} characters"
  zh: "模板最多 {most} 个字符"
template-field:
  en: "{field} is not a field of this template; it has {known}"
  zh: "该模板没有字段 {field}；可用字段有 {known}"
same-name:
  en: '{key} gives the name "{name}" twice; add a field that tells the two apart'
  zh: "{key} 生成了重复的名称“{name}”；请在模板中加入能区分二者的字段"
empty-name:
  en: "{key} gives an empty name; choose another"
  zh: "{key} 生成了空名称；请另行指定"
help:
  en: |
    Make a complete plan from a spec, or from three numbers

    The plan gives every device a rack and U, and every cable a label and an estimated length.
    Flags override the spec. The plan goes to standard output as CSV, or to the file of -o
    in the format that its extension names: csv, xlsx, yaml, json or dot.
  zh: |
    根据规格文件或三个数字生成完整的规划

    规划会为每台设备分配机柜和 U 位，为每根线缆分配标签并估算长度。
    命令行选项优先于规格文件。规划默认以 CSV 写到标准输出；使用 -o 时，
    按文件扩展名选择格式：csv、xlsx、yaml、json 或 dot。
flag-hosts:
  en: "`number` of GPU hosts"
  zh: "GPU 主机的`数量`"
flag-rails:
  en: "`number` of compute NICs in a host"
  zh: "每台主机的计算网卡`数量`"
flag-radix:
  en: "`number` of ports in a switch"
  zh: "每台交换机的端口`数量`"
flag-preset:
  en: "`model` of host: dgx-a100, dgx-b200, dgx-h100, dgx-h200, gb200-nvl72 or gb300-nvl72"
  zh: "主机`型号`：dgx-a100、dgx-b200、dgx-h100、dgx-h200、gb200-nvl72 或 gb300-nvl72"
flag-parts:
  en: "also write the parts count to this CSV `file`"
  zh: "同时把物料清单写入该 CSV `文件`"
flag-output:
  en: "write the plan to this `file`"
  zh: "把规划写入该`文件`"
no-hosts:
  en: "give a spec, or the number of hosts with --hosts"
  zh: "请提供规格文件，或用 --hosts 指定主机数量"
not-positive:
  en: "--{flag} must be 1 or more"
  zh: "--{flag} 至少为 1"
wrote:
  en: "Wrote {file}: {devices:n} devices, {links:n} links"
  zh: "已写入 {file}：{devices:n} 台设备，{links:n} 条链路"
