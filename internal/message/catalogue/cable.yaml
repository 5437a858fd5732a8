settling:
  en: "Do not touch this cable yet: {port} may still list its neighbour from before a move. Read again in two minutes."
  zh: 请暂勿动线：{port} 可能仍保留着移动前的邻居。请两分钟后重新读取。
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
  en: "{port} is up, but the evidence does not give its neighbour."
  zh: "{port} 已 up，但已读取的内容中没有它的邻居。"
not-read:
  en: Neither end was read.
  zh: 两端均未读取。
no-evidence:
  en: Neither end gave a neighbour or the state of its port.
  zh: 两端均未给出邻居，也无法据端口状态判断。
disagree:
  en: "The two ends disagree: {port} sees {sees}, which is seen connected to {other}."
  zh: "两端信息不一致：{port} 看到的是 {sees}，而后者显示连接到 {other}。"
claimed-twice:
  en: "The ends disagree: {port} sees {sees}, but a third port also reports a link to one of them."
  zh: "两端信息不一致：{port} 看到的是 {sees}，但另有端口也声称与其中之一相连。"
guests:
  en: "{port} hears several devices, as it would from the virtual machines of a host. Read the host, or turn its own LLDP on."
  zh: "{port} 同时收到多台设备的报文，可能来自某台主机上的虚拟机。请读取该主机，或开启其自身的 LLDP。"
bonded:
  en: "{port} hears several switch ports, as each member of a bond may. Read the switches, which hear one port each."
  zh: "{port} 同时收到多个交换机端口的报文，bond 的成员口常有此现象。请读取交换机，其每个端口只对应一个对端。"
disputed:
  en: "Two readings from the same time disagree about {port}. Leave out the file that is out of date, or read again."
  zh: "同一时间的两份读数对 {port} 的描述不一致。请去掉过时的文件，或重新读取。"
outdated:
  en: "The reading of {port} is old, and newer evidence does not confirm it. Read {device} again."
  zh: "{port} 的信息早于其余证据，且未得到后者证实。请重新读取 {device}。"
too-old:
  en: "{device} was last read at {time}, weeks before the rest, so its neighbours prove nothing."
  zh: "{device} 最近一次读取于 {time}，比其余证据早数周，其邻居信息不作为依据。"
old-health:
  en: "Some facts about the health of these links are weeks older than the rest, and do not count as checked: {ports}."
  zh: "这些链路的部分健康信息比其余证据早数周，不计为已检查：{ports}。"
unsure-name:
  en: "{port} sees {name}, which may or may not be {planned}. Give the device its planned name, or put its MAC in the plan."
  zh: "{port} 的对端是 {name}，无法确定是否就是 {planned}。请按规划为其命名，或在规划中填写其 MAC。"
respelled:
  en: The names of {count:n} devices differ from the plan's by the same pattern ({pattern}), so {name} is treated as {device}. Check that these are the planned devices.
  zh: "{count:n} 台设备的名称与规划存在同一种差异（{pattern}），因此将 {name} 视为 {device}。请确认它们就是规划中的设备。"
hardware-of-other:
  en: "{device} has {id}, which the plan gives to {other}. Either the device has the wrong name or the plan is wrong. Move no cable until that is settled."
  zh: "{device} 的标识为 {id}，而规划中它属于 {other}。可能是设备命名有误，也可能是规划有误。确认之前请勿移动线缆。"
hardware-unplanned:
  en: "{device} has {id} where the plan has {planned}. If the part was replaced, correct the plan."
  zh: "{device} 的标识为 {id}，而规划中为 {planned}。如已更换部件，请更新规划。"
only-inferred:
  en: A device with no name of its own ({box}) has the cables planned for {device}, but may be a different device. Name it, or put its MAC in the plan.
  zh: "一台没有自己名称的设备（{box}）的布线与 {device} 的规划一致，但也可能是另一台设备。请为其命名，或在规划中填写其 MAC。"
