cannot-listen:
  en: "cannot serve {via} on loopback: {cause}; each device takes a socket for each protocol, so raise the limit on open files or narrow --via"
  zh: "无法在环回地址上提供 {via}：{cause}；每台设备的每种协议各占一个套接字，请提高打开文件数上限或缩小 --via"
no-port:
  en: "{device} has no port {port}"
  zh: "{device} 没有端口 {port}"
no-plug:
  en: "there is no plug in {device} {port}"
  zh: "{device} {port} 上没有插头"
occupied:
  en: "{device} {port} is occupied"
  zh: "{device} {port} 已被占用"
too-many-faults:
  en: "this plan has room for {room:n} faults, not {count:n}"
  zh: "此规划只能容纳 {room:n} 处故障，放不下 {count:n} 处"
swapped:
  en: "{device}: the cables in {first} and {second} are swapped"
  zh: "{device}：{first} 与 {second} 的线缆插反"
unplugged:
  en: "{device}: {port} is unplugged"
  zh: "{device}：{port} 未插线"
slow:
  en: "{device}: {port} runs at half speed"
  zh: "{device}：{port} 以半速运行"
small-mtu:
  en: "{device}: {port} has an MTU of {mtu}"
  zh: "{device}：{port} 的 MTU 为 {mtu}"
misplaced:
  en: "{device}: the NIC of {port} is in a slot of the other CPU"
  zh: "{device}：{port} 的网卡插在了另一颗 CPU 的槽位上"
flag-gpus:
  en: give each host a GPU for each rail; with --faults, one NIC is also in the wrong slot
  zh: 为每台主机的每条轨道配一块 GPU；配合 --faults 时，另有一块网卡插错槽位
no-device:
  en: "the plan has no cabled device {device}"
  zh: "规划中没有接线设备 {device}"
not-a-port:
  en: "{text} is not DEVICE:PORT, as in leaf01:swp1"
  zh: "{text} 不是“设备:端口”的形式，例如 leaf01:swp1"
flag-errors:
  en: make these `ports`, such as leaf01:swp1, count a CRC error every second
  zh: "这些`端口`（如 leaf01:swp1）每秒增加一个 CRC 错误"
flag-flap:
  en: make the links of these `ports` flap every {seconds} seconds
  zh: "这些`端口`的链路每 {seconds} 秒闪断一次"
flag-hang:
  en: make these `devices` stop answering
  zh: "这些`设备`不作任何应答"
flag-after:
  en: wait for this `time` before --errors, --flap and --hang begin
  zh: 等待该`时长`之后，--errors、--flap 和 --hang 才开始生效
