pairs-help:
  en: |-
    Plan traffic tests that check the rate of each link

    It lists rounds of tests between pairs of NICs, as CSV. With -o run.sh it writes a script that runs them.
    Give the results to verify, which names the slow cables. Give them to this command to list only the tests that are still needed.
  zh: |-
    规划用于检查每条链路速率的打流测试

    以 CSV 列出各轮网卡对之间的测试；指定 -o run.sh 则生成运行这些测试的脚本。
    把结果交给 verify，可找出偏慢的线缆；交给本命令，则只列出还需补测的项目。
flag-cover:
  en: "the `links` to test: all (NICs and uplinks), hosts (NICs only) or load (every NIC across the spines at once)"
  zh: 测试`范围`：all（网卡和上联）、hosts（仅网卡）或 load（所有网卡同时跨 Spine 打流）
flag-seconds:
  en: the `seconds` for which each test sends
  zh: 每个测试的打流`秒数`
bad-cover:
  en: "--cover {cover} is not known; the choices are {known}"
  zh: "无法识别 --cover {cover}；可选值为 {known}"
bad-seconds:
  en: "--seconds must be from 1 to {most:n}"
  zh: "--seconds 必须在 1 到 {most:n} 之间"
bad-max-tests:
  en: "traffic.max_tests cannot be negative"
  zh: "traffic.max_tests 不能为负数"
scheduled:
  en: "{tests:n} {tests|test|tests} in {rounds:n} {rounds|round|rounds}: about {duration}, at {seconds} {seconds|second|seconds} a test."
  zh: "共 {tests:n} 个测试，分 {rounds:n} 轮；按每个测试 {seconds} 秒计，约需 {duration}。"
nothing-to-run:
  en: "There are no more tests to run."
  zh: "没有需要继续运行的测试。"
note-down:
  en: "Left out, since their cables are down or not installed yet: {names}."
  zh: "以下端口的线缆未连通或尚未安装，已略过：{names}。"
note-alone:
  en: "No other host in scope can be tested against {names}."
  zh: "范围内没有可与 {names} 对测的其他主机。"
note-uplinks:
  en: Some uplinks stay untested. No route between the hosts in scope crosses them, or {rounds} rounds are not enough.
  zh: "部分上联无法测到：范围内主机之间的路由不经过它们，或 {rounds} 轮仍不足以覆盖。"
note-load-split:
  en: "The site's max_tests splits the load into {rounds:n} rounds, so not every NIC sends at once."
  zh: "站点的 max_tests 将满载测试拆成 {rounds:n} 轮，因此并非所有网卡同时发送。"
stray-tables:
  en: "The forwarding tables of {names} match no switch, and were not used. Give a sweep of the same subnet with them."
  zh: "{names} 的转发表对应不到任何交换机，未被使用。请同时提供同一子网的拓扑发现结果。"
covers-hosts:
  en: "Tests cross {tested:n} of {count:n} host {count|cable|cables} in both directions."
  zh: 测试双向覆盖 {count:n} 根主机线缆中的 {tested:n} 根。
covers-known:
  en: "They cross {tested:n} of {count:n} {count|uplink|uplinks} by known paths."
  zh: "按已知路径覆盖 {count:n} 条上联中的 {tested:n} 条。"
covers-likely:
  en: "They cross {likely:n} of {count:n} {count|uplink|uplinks} with 99% probability."
  zh: "以 99% 的概率覆盖 {count:n} 条上联中的 {likely:n} 条。"
covers-both:
  en: "Of {count:n} uplinks, they cross {tested:n} by known paths and {likely:n} more with 99% probability."
  zh: "在 {count:n} 条上联中，{tested:n} 条按已知路径覆盖，另有 {likely:n} 条以 99% 的概率覆盖。"
covers-rest:
  en: "For each of the others the probability is at least {percent}%."
  zh: "其余每条上联的覆盖概率不低于 {percent}%。"
covers-sprayed:
  en: "Packets are sprayed, so tests cannot prove {count:n} {count|uplink|uplinks}: only the ports' counters can."
  zh: "报文逐包分担，测试无法证明 {count:n} 条上联的速率，只能依据端口计数器。"
check-hosts:
  en: "throughput of host cables"
  zh: "主机线缆吞吐"
check-uplinks:
  en: "throughput of uplinks"
  zh: "上联吞吐"
path-same-rack:
  en: "within a rack"
  zh: "机柜内"
path-same-leaf:
  en: "on one leaf"
  zh: 同一 Leaf 下
path-across-spines:
  en: "across spines"
  zh: 跨 Spine
path-across-cores:
  en: "across cores"
  zh: 跨 Core
path-among-hosts:
  en: "among whole hosts"
  zh: "整机之间"
under-load:
  en: "{path}, under load"
  zh: "{path}（满载）"
limit-throughput_gbps:
  en: Minimum rate of a traffic test (Gbit/s)
  zh: "打流测试的最低速率（Gbit/s）"
limit-throughput_percent:
  en: Minimum rate of a traffic test (% of the link's)
  zh: "打流测试的最低速率（占链路速率的百分比）"
limit-throughput_percent_of_median:
  en: Minimum rate of a traffic test (% of the median of similar paths)
  zh: "打流测试的最低速率（占同类路径中位数的百分比）"
limit-latency_us:
  en: "Highest latency (µs)"
  zh: "最高时延（µs）"
limit-latency_times_median:
  en: Highest latency (times the median of similar paths)
  zh: "最高时延（同类路径中位数的倍数）"
limit-bus_gbytes_per_s:
  en: Minimum bus bandwidth among hosts (GB/s)
  zh: "整机间的最低总线带宽（GB/s）"
unjudged:
  en: "{place}: {count:n} test {count|result was|results were} not judged. {why}"
  zh: "{place}：有 {count:n} 个测试结果未判定。{why}"
unjudged-cut:
  en: "The output is cut short."
  zh: "输出不完整。"
unjudged-no-figure:
  en: "There is no rate or latency, and no mark of failure."
  zh: "既没有速率或时延，也没有失败标记。"
unjudged-unknown:
  en: "The plan has no host port on a switch for {names}."
  zh: "规划中找不到与 {names} 对应的、连接交换机的主机端口。"
unjudged-unnamed:
  en: "The output does not say which hosts were tested."
  zh: "输出未说明被测的主机。"
unjudged-no-route:
  en: "Both ends are one port, or no cables lead from one to the other."
  zh: "两端是同一端口，或两端之间没有线缆通路。"
unjudged-too-fast:
  en: "The rate is above the port's speed. Give Gbit/s, in one direction."
  zh: "速率高于端口速率。请提供单向的 Gbit/s 数值。"
unjudged-no-limit:
  en: There is no limit, link speed or set of similar tests to compare with. Set a limit in the profile.
  zh: 没有可供比较的限值、链路速率或同类测试。请在判定配置中设置限值。
failed:
  en: "{count:n} {count|test|tests} failed."
  zh: "{count:n} 个测试失败。"
slow-rate:
  en: "{count:n} {count|test|tests} reached about {value}; the minimum is {limit}."
  zh: "{count:n} 个测试的速率约为 {value}，最低要求为 {limit}。"
slow-latency:
  en: "{count:n} {count|test|tests} had a latency of about {value}; the maximum is {limit}."
  zh: "{count:n} 个测试的时延约为 {value}，最高允许 {limit}。"
the-hall:
  en: "the hall"
  zh: "整个机房"
the-network:
  en: "network {network}"
  zh: "{network} 网络"
everywhere:
  en: "Traffic is slow all over {where}: {paths}. {evidence} No single cable explains that. Check the tool's settings, the MTU, the hosts' PCIe and the congestion control."
  zh: "{where} 的流量普遍偏慢：{paths}。{evidence}这不是某一根线缆的问题。请检查测试工具的参数、MTU、主机 PCIe 和拥塞控制。"
name-cable:
  en: "the cable from {near} to {far}"
  zh: "{near} 到 {far} 的线缆"
name-card:
  en: "the card of {device} {ports}"
  zh: "{device} {ports} 所在的网卡"
name-parallel:
  en: "one of the cables from {device} {ports} to {far}"
  zh: "{device} {ports} 到 {far} 的其中一根线缆"
name-uplink:
  en: "one of the {count:n} uplinks of {devices}"
  zh: "{devices} 的 {count:n} 条上联之一"
name-all-uplinks:
  en: "all uplinks of {device}"
  zh: "{device} 的所有上联"
culprit:
  en: "Traffic is slow through {name}. {evidence}"
  zh: "经过 {name} 的流量偏慢。{evidence}"
follows:
  en: The finding {finding} explains that.
  zh: "其原因见问题 {finding}。"
sprayed:
  en: "Packets are sprayed over all of them, so only the ports' counters can tell which."
  zh: "报文在这些链路上逐包分担，只能通过端口计数器确定是哪一条。"
none-fast:
  en: "No test across them was fast, so all of them may be slow."
  zh: "经过它们的测试无一达标，因此可能全部偏慢。"
untraced:
  en: "The paths of these tests do not tell which. Run tests that trace their paths, or compare the ports' counters."
  zh: "这些测试的路径无法确定是哪一条。请运行带路径跟踪的测试，或比较各端口的计数器。"
parallel:
  en: "A trace does not tell such cables apart. Compare the ports' counters."
  zh: "路径跟踪无法区分这类并行线缆。请比较各端口的计数器。"
no-link-rate:
  en: "Neither the plan nor the evidence gives the speed of some tested links, so a hall that is slow everywhere would pass. Give the plan a speed column, or set throughput_gbps."
  zh: "规划和证据都未给出部分被测链路的速率，因此整体偏慢的机房也会通过。请在规划中加入速率列，或设置 throughput_gbps。"
may-be-pcie:
  en: "The host's PCIe links were not read, and a narrow one would look the same."
  zh: "未读取该主机的 PCIe 链路；PCIe 降速也会有同样的表现。"
doubt:
  en: "Traffic is slow through one of these, but the tests do not show which: {names}. {evidence} `railcheck export pairs` lists the tests that would show it."
  zh: "流量偏慢的位置是以下之一，现有测试无法确定：{names}。{evidence}`railcheck export pairs` 可列出用于确定位置的测试。"
pairs-slow:
  en: "These pairs were slow again and again, although other tests on their links were fast: {pairs}. {evidence}"
  zh: "以下测试对多次偏慢，但其链路上的其他测试均达标：{pairs}。{evidence}"
isolated:
  en: "These tests were slow, and point to no cable: {pairs}. {evidence}"
  zh: "以下测试偏慢，但不指向任何线缆：{pairs}。{evidence}"
repeat:
  en: "{count:n} slow {count|test has|tests have} no known cause. `railcheck export pairs` lists the tests that would settle that."
  zh: "{count:n} 个偏慢的测试原因不明。`railcheck export pairs` 可列出用于确认的测试。"
job-cable:
  en: "{device} {ports}: reseat the cable at both ends, and replace it if it is still slow."
  zh: "{device} {ports}：重新插拔线缆两端，仍然偏慢则更换。"
job-card:
  en: "{device} {ports}: reseat the card that has these ports, and check its PCIe link."
  zh: "{device} {ports}：重新插拔这些端口所在的网卡，并检查其 PCIe 链路。"
job-host:
  en: "{device}: its NICs are slow or fail together. Check that the tool runs there, and its PCIe, CPU and driver settings."
  zh: "{device}：多块网卡同时偏慢或失败。请检查测试工具能否在该主机运行，以及 PCIe、CPU 和驱动设置。"
job-switch:
  en: "{device}: every test through this switch is slow or fails. Compare its configuration and state with its peers'."
  zh: "{device}：经过该交换机的所有测试均偏慢或失败。请将其配置和状态与同类交换机比较。"
job-all-uplinks:
  en: "{device} {ports}: all its tested uplinks are slow or fail. Compare their settings with those of its peers."
  zh: "{device} {ports}：所有被测上联均偏慢或失败。请将其配置与同类交换机比较。"
