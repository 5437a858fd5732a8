flag-local:
  en: read the host that this runs on; needs no root
  zh: 采集本机；无需 root 权限
flag-lldp-wait:
  en: with --local as root, the `time` to listen for LLDP on a host without lldpd; 0 turns this off
  zh: 配合 --local，在没有 lldpd 的主机上以 root 监听 LLDP 报文的`时长`；0 表示不监听
flag-adapter:
  en: with --local, also sweep the InfiniBand subnet behind this `adapter`, such as mlx5_0
  zh: 配合 --local，同时扫描该`网卡`（如 mlx5_0）所在的 InfiniBand 子网
flag-needs-local:
  en: --{flag} needs --local
  zh: "--{flag} 须与 --local 一起使用"
linux-only:
  en: "--local reads Linux hosts only"
  zh: "--local 只能采集 Linux 主机"
negative:
  en: "--timeout and --lldp-wait cannot be negative"
  zh: "--timeout 和 --lldp-wait 不能为负数"
listening:
  en: "lldpd does not answer, so listening for LLDP on {count:n} {count|port|ports} for {time}. Nothing is sent."
  zh: "lldpd 无应答，正在 {count:n} 个端口上监听 LLDP，持续 {time}。不会发送任何报文。"
listen-needs-root:
  en: lldpd does not answer this user, and listening for LLDP takes root or CAP_NET_RAW
  zh: lldpd 未应答当前用户，而监听 LLDP 需要 root 或 CAP_NET_RAW 权限
cannot-listen:
  en: "cannot listen for LLDP: {cause}"
  zh: "无法监听 LLDP：{cause}"
silent:
  en: "no LLDP frame reached {ports} in {time}; check that the switch sends LLDP that often, and that the NIC's firmware passes it on"
  zh: "{time} 内 {ports} 未收到 LLDP 报文；请检查交换机的 LLDP 发送间隔，以及网卡固件是否将报文上送主机"
root-would-add:
  en: "As root, it would also read: {facts}."
  zh: "以 root 运行还可读取：{facts}。"
fact-lldp:
  en: LLDP neighbours
  zh: LLDP 邻居
fact-acs:
  en: ACS on the PCIe switches
  zh: PCIe 交换芯片的 ACS 设置
fact-optics:
  en: optics
  zh: 光模块
fact-npu:
  en: the NPUs' ports
  zh: NPU 网口
fact-serial:
  en: the host's serial number
  zh: 主机序列号
factory-name:
  en: "{name} is a default host name. Use --device to give this host its name in the plan."
  zh: "{name} 是出厂默认主机名。请用 --device 指定本机在规划中的名称。"
could-sweep:
  en: "This host is on InfiniBand. To read the cables, add --adapter {adapter} on one host of each subnet."
  zh: "本机接入了 InfiniBand。如需读取线缆连接，请在每个子网的一台主机上加上 --adapter {adapter}。"
