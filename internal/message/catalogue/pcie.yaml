title:
  en: "PCIe tree of {host}"
  zh: "{host} 的 PCIe 拓扑"
socket:
  en: "socket {socket}"
  zh: "CPU {socket}"
kind-root-complex:
  en: root complex
  zh: 根复合体
kind-root-port:
  en: root port
  zh: 根端口
kind-bridge:
  en: switch port
  zh: 交换芯片端口
kind-switch:
  en: PCIe switch
  zh: PCIe 交换芯片
nameless-nic:
  en: NIC
  zh: 网卡
slot:
  en: "slot {slot}"
  zh: "槽位 {slot}"
cable:
  en: "cable: {status}"
  zh: "线缆：{status}"
more-findings:
  en: "{count:n} more {count|finding is|findings are} marked below."
  zh: "另有 {count:n} 项问题已在下图标出。"
more-hosts:
  en: "{count:n} more {count|host has|hosts have} a fault inside; draw one with --only device=NAME."
  zh: "另有 {count:n} 台主机内部有问题；可用 --only device=名称 单独绘制。"
no-hosts:
  en: No host's GPUs were read.
  zh: 未读取任何主机的内部信息。
more-cards:
  en: "{count:n} more {count|card is|cards are} not drawn; railcheck show affinity lists every GPU and NIC."
  zh: "另有 {count:n} 块卡未画出；railcheck show affinity 可列出全部 GPU 和网卡。"
