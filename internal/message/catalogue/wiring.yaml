astray:
  en: "{port} is connected to {found}; the plan says {planned}."
  zh: "{port} 实际连到 {found}，规划为 {planned}。"
loopback:
  en: "{port} sees itself, so it is looped back; the plan says {planned}."
  zh: "{port} 收到自己的报文，处于环回状态；规划为 {planned}。"
spare-loopback:
  en: "{port} sees itself, so it is looped back."
  zh: "{port} 收到自己的报文，处于环回状态。"
is-wrong-network:
  en: "{port} belongs to network {own} but is connected to {found}, of {other}; the plan says {planned}."
  zh: "{port} 属于网络 {own}，却连到 {other} 的 {found}；规划为 {planned}。"
is-wrong-plane:
  en: "{port} belongs to plane {own} but is connected to {found}, of plane {other}; the plan says {planned}."
  zh: "{port} 属于平面 {own}，却连到平面 {other} 的 {found}；规划为 {planned}。"
is-cross-rail:
  en: "{port} is rail {own} but is connected to {found}, on rail {other}; the plan says {planned}."
  zh: "{port} 属于轨道 {own}，却连到轨道 {other} 的 {found}；规划为 {planned}。"
is-wrong-unit:
  en: "{port} belongs to unit {own} but is connected to {found}, of unit {other}; the plan says {planned}."
  zh: "{port} 属于单元 {own}，却连到单元 {other} 的 {found}；规划为 {planned}。"
why-wrong-network:
  en: "{count:n} cables are on the wrong network."
  zh: "{count:n} 根线缆接错了网络。"
why-wrong-plane:
  en: "{count:n} cables are on the wrong plane."
  zh: "{count:n} 根线缆接错了平面。"
why-cross-rail:
  en: "{count:n} cables are on the wrong rail."
  zh: "{count:n} 根线缆接错了轨道。"
why-wrong-unit:
  en: "{count:n} cables go to the wrong unit."
  zh: "{count:n} 根线缆接错了单元。"
why-wrong-device:
  en: "{count:n} cables go to the wrong device."
  zh: "{count:n} 根线缆接错了设备。"
why-miswired:
  en: "{count:n} cables are in the wrong port."
  zh: "{count:n} 根线缆插错了端口。"
holds:
  en: "{a} holds the cable from {first}, and {b} the one from {second}."
  zh: "{a} 上现为来自 {first} 的线缆，{b} 上现为来自 {second} 的线缆。"
presumed:
  en: One of the cables could not be fully traced; check its label first.
  zh: 其中一根线缆未能完整确认，请先核对标签。
no-target:
  en: "{port} is not among the ports that the device lists, so the plan may be at fault."
  zh: "设备的端口列表中没有 {port}，可能是规划有误。"
harmless:
  en: This is harmless. Instead of moving cables, you may use amended-plan.csv, which --out writes, as the plan.
  zh: 不影响业务：也可不动线，改用 --out 生成的 amended-plan.csv。
port-reused:
  en: The plan uses one of its ports twice; correct the plan first.
  zh: 规划中该线缆的某个端口被使用了两次，请先更正规划。
device-swap:
  en: "Every cable of {box} is as planned for {planned}; this explains {count:n} miswired cables."
  zh: "{box} 的全部线缆都与 {planned} 的规划一致；{count:n} 根错接线缆均由此引起。"
after-swap:
  en: "If {device} has been renamed or moved by then, skip this and verify again."
  zh: "若届时 {device} 已改名或换位，请跳过本任务并重新核验。"
wrong-box:
  en: "Wrong device: {asked} ({source}) answered with the name {answered}."
  zh: "设备不符：作为 {asked} 读取的设备（{source}）自称 {answered}。"
goes-by:
  en: The device that is cabled as {device} has the name {name}, which another device also has. Correct its name.
  zh: "按 {device} 接线的设备自称 {name}，与另一台设备重名。请更正其名称。"
inferred:
  en: "{box} has no name of its own and was inferred to be {device}, because {cables:n} of its {of:n} cables are where those of {device} should be."
  zh: "{box} 没有自己的名称，推断为 {device}：其 {of:n} 根线缆中有 {cables:n} 根的落点与后者的规划一致。"
port-naming:
  en: "{count:n} of {of:n} similar hosts differ from the plan in the same way. These aliases (plan = interface) would fit: {aliases}."
  zh: "{of:n} 台同类主机中有 {count:n} 台与规划的差异完全相同。以下别名（规划名 = 接口名）可以对上：{aliases}。"
unplanned:
  en: "A cable joins {a} and {z}, and is not in the plan. Take it out, or add it to the plan."
  zh: "{a} 与 {z} 之间有一根规划外的线缆。请拔除，或补入规划。"
unplanned-device:
  en: "{device} is not in the plan, and is cabled to {ports}."
  zh: "{device} 不在规划内，但连接到了 {ports}。"
unidentified:
  en: "{count:n} {count|cable leads|cables lead} to a device with no name of its own, from {ports}."
  zh: "{count:n} 根线缆连到没有名称的设备，位于 {ports}。"
