with:
  en: "{item}, {detail}"
  zh: "{item}，{detail}"
rack:
  en: Rack
  zh: 机柜
transceiver:
  en: Transceiver
  zh: 光模块
cable:
  en: Cable
  zh: 线缆
breakout:
  en: "Breakout cable of {legs} legs"
  zh: "1 分 {legs} 线缆"
device:
  en: Device
  zh: 设备
role-host:
  en: Host
  zh: 主机
role-leaf:
  en: Leaf switch
  zh: Leaf 交换机
role-spine:
  en: Spine switch
  zh: Spine 交换机
role-core:
  en: Core switch
  zh: Core 交换机
ports:
  en: "{count} ports"
  zh: "{count} 端口"
metres:
  en: "{length} m"
  zh: "{length} 米"
panel:
  en: "Patch panel"
  zh: "配线架"
trunk:
  en: "Trunk between patch panels"
  zh: "配线架间主干线缆"
