settling:
  en: "Settling, do not touch: {port} may still list a neighbour from before a move. Read again in two minutes."
  zh: "正在收敛，请勿触动：{port} 可能仍保留着移动前的邻居。请两分钟后重新读取。"
crowded:
  en: "{port} hears several planned devices, so an unmanaged switch may be in between."
  zh: "{port} 同时收到多台规划内设备的报文，中间可能接有非网管交换机。"
unidentified:
  en: "{port} sees a device with no name of its own ({peer}). Name it, or put its MAC in the plan."
  zh: "{port} 的对端设备没有自己的名称（{peer}）。请为其命名，或在规划中填写其 MAC。"
port-unresolved:
  en: "{port} reaches {device} on a port that it calls {seen}, which may or may not be {planned}. Read {device} too, or give an alias."
  zh: "{port} 连到 {device} 上名为 {seen} 的端口，无法确定是否就是 {planned}。请同时读取 {device}，或配置端口别名。"
up-no-neighbour:
  en: "{port} is up but hears no neighbour. Turn LLDP on at the far end."
  zh: "{port} 已 up，但没有邻居。请在对端开启 LLDP。"
up-unread:
  en: "{port} is up, but its neighbour is not among what was read."
  zh: "{port} 已 up，但已读取的内容中没有它的邻居。"
not-read:
  en: Neither end was read.
  zh: 两端均未读取。
no-evidence:
  en: Neither end gave a neighbour or the state of its port.
  zh: 两端均未给出邻居，也无法据端口状态判断。
disagree:
  en: "The two ends disagree: {port} sees {sees}, which is seen joined to {other}."
  zh: "两端信息不一致：{port} 看到的是 {sees}，而后者显示连接到 {other}。"
claimed-twice:
  en: "The ends disagree: {port} sees {sees}, but another port claims one of the two."
  zh: "两端信息不一致：{port} 看到的是 {sees}，但另有端口也声称与其中之一相连。"
