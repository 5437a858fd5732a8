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
