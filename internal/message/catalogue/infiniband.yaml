nothing:
  en: it looks like {format} output, but holds nothing that railcheck reads
  zh: 看起来是 {format} 的输出，但其中没有 railcheck 可读取的内容
alone:
  en: the sweep saw only its own adapter; check that adapter's link, or sweep from another
  zh: 扫描只发现了本机网卡；请检查该网卡的链路，或换一块网卡扫描
no-errors:
  en: ibqueryerrors names no port, so its subnet is unknown; save it beside that subnet's ibnetdiscover output
  zh: ibqueryerrors 未列出任何端口，无法判断属于哪个子网；请把它与该子网的 ibnetdiscover 输出存放在一起
unknown-lid:
  en: no sweep here tells which node has LID {lid}; save the counters beside that subnet's ibnetdiscover output
  zh: 现有扫描结果无法确定 LID {lid} 属于哪个节点；请把计数器与该子网的 ibnetdiscover 输出存放在一起
bad-adapter:
  en: '"{adapter}" is not the name of an adapter; write it as ibstat does, such as mlx5_0, or mlx4_0:2 for a second port'
  zh: “{adapter}”不是有效的网卡名；请按 ibstat 的写法填写，例如 mlx5_0，第二个端口写作 mlx4_0:2
no-tool:
  en: "{tool} is not installed; install the package infiniband-diags"
  zh: 未安装 {tool}；请安装 infiniband-diags 软件包
cannot-open:
  en: "{tool} could not open the adapter; check its name with ibstat, and run as root or with --sudo"
  zh: "{tool} 无法打开网卡；请用 ibstat 核对网卡名，并以 root 身份或加 --sudo 运行"
failed:
  en: '{tool} failed with "{text}"'
  zh: "{tool} 执行失败：“{text}”"
needs-ssh:
  en: a subnet is swept over SSH; give --user, and add ssh to --via
  zh: 子网扫描需要通过 SSH 进行；请指定 --user，并在 --via 中加入 ssh
