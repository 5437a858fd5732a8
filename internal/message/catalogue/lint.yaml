port-twice:
  en: "{port} is on two cables, to {first} and to {second}"
  zh: "{port} 被两根线缆占用，分别连到 {first} 和 {second}"
cage-twice:
  en: "{cage} is used whole, and also split for {leg}"
  zh: "{cage} 既作为整口使用，又被拆分出 {leg}"
too-many-ports:
  en: "{device} has {count} ports, and the plan uses {used}"
  zh: "{device} 只有 {count} 个端口，规划却用了 {used} 个"
speeds:
  en: "{a} is {a_speed}, and its other end, {z}, is {z_speed}"
  zh: "{a} 为 {a_speed}，而对端 {z} 为 {z_speed}"
odd-speed:
  en: "{port} is {speed}, where the other hosts on {leaf} have {usual}"
  zh: "{port} 为 {speed}，而 {leaf} 上的其他主机为 {usual}"
overlap:
  en: "{first} and {second} are both in rack {rack} at U{u}"
  zh: "{first} 与 {second} 同时占用机柜 {rack} 的 U{u}"
label-twice:
  en: 'the label "{label}" is on two cables, from {first} and from {second}'
  zh: "标签“{label}”出现在两根线缆上，分别来自 {first} 和 {second}"
address-twice:
  en: "{first} and {second} both have the address {address}"
  zh: "{first} 与 {second} 使用了同一地址 {address}"
missing-rail:
  en: "{host} lacks {count|rail|rails} {rails}, which the other hosts have"
  zh: "{host} 缺少其他主机都有的 {count} 条轨道：{rails}"
rail-links:
  en: "{host} has {count} {count|link|links} on rail {rail}, where the other hosts have {usual}"
  zh: "{host} 在轨道 {rail} 上有 {count} 条链路，而其他主机有 {usual} 条"
wrong-rail:
  en: "{port} is rail {rail}, and goes to {leaf}, which serves rail {rails}"
  zh: "{port} 属于轨道 {rail}，却连到了服务轨道 {rails} 的 {leaf}"
wrong-unit:
  en: "{port} goes to {leaf} in unit {unit}, and the host's other rails go to unit {usual}"
  zh: "{port} 连到了单元 {unit} 的 {leaf}，而该主机的其他轨道都在单元 {usual}"
no-uplinks:
  en: "{switch} has no uplinks, where the others of its tier have {usual}"
  zh: "{switch} 没有上行链路，而同层其他交换机各有 {usual} 条"
uneven:
  en: "{switch} has {most} uplinks to {first} and {fewest} to {second}"
  zh: "{switch} 到 {first} 有 {most} 条上行链路，到 {second} 却只有 {fewest} 条"
uplink-count:
  en: "{switch} has {count} {count|uplink|uplinks}, where the others of its tier have {usual}"
  zh: "{switch} 有 {count} 条上行链路，而同层其他交换机各有 {usual} 条"
typo:
  en: '"{odd}", on {odd_links} {odd_links|cable|cables}, looks like a typo for "{usual}", on {usual_links}'
  zh: "“{odd}”（{odd_links} 根线缆）疑为“{usual}”（{usual_links} 根线缆）的笔误"
clean:
  en: "CLEAN  {totals}"
  zh: "无误  {totals}"
flawed:
  en: "FAIL  {errors:n} {errors|error|errors} · {totals}"
  zh: "未通过  {errors:n} 个错误 · {totals}"
totals:
  en: "{warnings:n} {warnings|warning|warnings} · {devices:n} {devices|device|devices} · {links:n} {links|link|links} on {cables:n} {cables|cable|cables}"
  zh: "{warnings:n} 条警告 · {devices:n} 台设备 · {links:n} 条链路，共 {cables:n} 根线缆"
error:
  en: "error: {text}"
  zh: "错误：{text}"
warning:
  en: "warning: {text}"
  zh: "警告：{text}"
more:
  en: "and {count:n} more of the kind {kind}; --all lists them"
  zh: "另有 {count:n} 条 {kind} 类问题；用 --all 可全部列出"
skipped:
  en: "Skipped {count:n} {count|row|rows} ({reason}), the first at {place}: {text}"
  zh: "已跳过 {count:n} 行（{reason}），第一处在 {place}：{text}"
heading-design:
  en: Design
  zh: 组网
heading-network:
  en: "Network {name}"
  zh: "网络 {name}"
heading-other:
  en: Links of no named network
  zh: 未归入任何网络的链路
row-devices:
  en: Devices
  zh: 设备
row-tiers:
  en: Tiers
  zh: 层数
row-rails:
  en: Rails
  zh: 轨道
row-planes:
  en: Planes
  zh: 平面
row-units:
  en: Units
  zh: 单元
row-links:
  en: Links
  zh: 链路
row-oversubscription:
  en: Oversubscription
  zh: 收敛比
row-bisection:
  en: Bisection
  zh: 对分带宽
count-hosts:
  en: "{count:n} {count|host|hosts}"
  zh: "{count:n} 台主机"
count-leaves:
  en: "{count:n} {count|leaf|leaves}"
  zh: "{count:n} 台 Leaf"
count-spines:
  en: "{count:n} {count|spine|spines}"
  zh: "{count:n} 台 Spine"
count-cores:
  en: "{count:n} {count|core|cores}"
  zh: "{count:n} 台 Core"
number:
  en: "{count:n}"
  zh: "{count:n}"
no-roles:
  en: "unknown: the names do not tell hosts from switches; add the columns a_role and z_role"
  zh: "未知：无法从名称区分主机与交换机；请添加 a_role 和 z_role 列"
none:
  en: none
  zh: 无
rail-optimized:
  en: "{count}, rail-optimized"
  zh: "{count} 条，轨道优化"
shared-leaves:
  en: "{count}, not rail-optimized"
  zh: "{count} 条，非轨道优化"
at-leaves:
  en: "{leaf}:1 at the leaves"
  zh: "Leaf 层 {leaf}:1"
at-both:
  en: "{leaf}:1 at the leaves, {spine}:1 at the spines"
  zh: "Leaf 层 {leaf}:1，Spine 层 {spine}:1"
bisection:
  en: "at most {rate:n} {unit} each way"
  zh: "单向至多 {rate:n} {unit}"
no-bisection:
  en: "unknown: it needs every link's speed, and hosts that reach each other"
  zh: "未知：需要每条链路的速率，且主机之间须能互通"
help:
  en: |
    Find the mistakes in a plan, and print its design

    It looks for a port used twice, a host that lacks a rail or has one on the wrong leaf, uneven uplinks,
    speeds that differ between ends, two devices in one U, and names that differ by a likely typo.
    The exit code is 0 for a clean plan, 1 for an error, and 3 if the only fault is a row that could not be read.
  zh: |
    查找规划中的错误，并输出其组网结构

    检查项包括：端口重复使用、主机缺少轨道或轨道接错 Leaf、上行链路不均、两端速率不一致、
    两台设备占用同一 U 位，以及疑似笔误的设备名。
    规划无误时退出码为 0，有错误时为 1，仅有无法读取的行时为 3。
flag-format:
  en: "`format` of the output: text or json"
  zh: "输出`格式`：text 或 json"
flag-all:
  en: list every mistake, not just the first few of each kind
  zh: 列出全部问题，而不是每类只列前几条
flag-parts:
  en: also write a count of devices, cables and transceivers to this CSV `file`
  zh: 同时把设备、线缆和光模块的数量写入该 CSV `文件`
