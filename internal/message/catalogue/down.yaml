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
