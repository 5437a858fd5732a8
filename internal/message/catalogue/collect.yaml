help:
  en: |-
    Read devices and saved output into one snapshot

    With --inventory or --plan it reads devices now, and with --local this host. Files and folders are read as saved evidence.
    Ctrl-C keeps what has been read. It exits 3 if a device could not be read.
  zh: |-
    采集设备和已保存的输出，生成一份快照

    指定 --inventory 或 --plan 时立即采集设备，指定 --local 时采集本机；文件和目录按已保存的证据读取。
    按 Ctrl-C 会保留已采集的内容。有设备未能采集时，退出码为 3。
flag-plan:
  en: read the devices of this `plan` now; the addresses come from the plan or the inventory
  zh: 立即采集该`规划`中的设备，地址取自规划或设备清单
flag-output:
  en: write the snapshot to this `file`; a name that ends in .gz is compressed, and - is standard output
  zh: 把快照写入该`文件`；以 .gz 结尾则压缩，- 表示标准输出
flag-commands:
  en: print the commands to paste into a device of this `platform`, and read nothing
  zh: 只打印可粘贴到该`平台`设备上执行的命令，不做采集
flag-check:
  en: try one device of each kind, and list what can be read from it
  zh: 每类设备试采一台，列出能读到哪些信息
flag-raw:
  en: keep the devices' replies, without secrets, in NAME.raw.zip beside the snapshot
  zh: 将设备的原始应答（不含密码）保存到快照旁的 NAME.raw.zip
one-job:
  en: "--check and --commands make no snapshot; use each on its own"
  zh: "--check 和 --commands 不生成快照，请分别单独使用"
no-output:
  en: name the snapshot with -o, such as -o hall.json.gz
  zh: 请用 -o 指定快照文件，例如 -o hall.json.gz
raw-needs:
  en: "--raw needs devices to read, and a file name after -o"
  zh: "--raw 需要有待采集的设备，且 -o 须指定文件名"
raw-kept:
  en: The raw replies are in {file}.
  zh: 原始应答已保存到 {file}。
done:
  en: Read {read:n} of {count:n} {count|device|devices} into {file}.
  zh: 共 {count:n} 台设备，已采集 {read:n} 台，结果写入 {file}。
gap:
  en: "{device} ({via}): {cause}"
  zh: "{device}（{via}）：{cause}"
gaps:
  en: "{device} and {count:n} more ({via}): {cause}"
  zh: "{device} 及另外 {count:n} 台设备（{via}）：{cause}"
checked:
  en: "{device} ({address}) over {via}, for {count:n} {count|device|devices} of its kind"
  zh: "{device}（{address}），采集方式 {via}，代表同类设备 {count:n} 台"
read:
  en: read
  zh: 已读取
read-ports:
  en: read on {count:n} {count|port|ports}
  zh: 已读取 {count:n} 个端口
read-in-part:
  en: read in part
  zh: 部分读取
not-given:
  en: not given
  zh: 设备未提供
refused:
  en: refused
  zh: 被拒绝
not-understood:
  en: not understood
  zh: 无法识别
not-read:
  en: not read
  zh: 未读取
fact-name:
  en: name
  zh: 设备名
fact-chassis:
  en: chassis id
  zh: 机箱标识
fact-model:
  en: model
  zh: 型号
fact-serial:
  en: serial number
  zh: 序列号
fact-version:
  en: OS version
  zh: 系统版本
fact-uptime:
  en: uptime
  zh: 运行时间
fact-neighbors:
  en: neighbours
  zh: 邻居
fact-state:
  en: link state
  zh: 链路状态
fact-speed:
  en: speed
  zh: 速率
fact-mtu:
  en: MTU
  zh: MTU
fact-fec:
  en: FEC mode
  zh: FEC 模式
fact-last-change:
  en: last change
  zh: 最近状态变化
fact-lag:
  en: LAG or VLAN
  zh: 聚合组或 VLAN
fact-pfc:
  en: PFC or ECN setting
  zh: PFC 或 ECN 配置
fact-errors:
  en: error counters
  zh: 错包计数
fact-fec-counts:
  en: FEC counters
  zh: FEC 计数
fact-ber:
  en: pre-FEC BER
  zh: 纠前误码率
fact-flaps:
  en: flaps
  zh: 闪断次数
fact-pauses:
  en: PFC pauses
  zh: PFC 暂停帧
fact-module:
  en: module part/serial
  zh: 光模块型号/序列号
fact-power:
  en: optical power
  zh: 光功率
fact-thresholds:
  en: module thresholds
  zh: 光模块门限
fact-host:
  en: GPUs/NICs
  zh: GPU/网卡
platform:
  en: "{checked}; platform {platform}"
  zh: "{checked}；平台 {platform}"
