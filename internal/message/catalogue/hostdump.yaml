no-matrix:
  en: no whole row of the topology matrix was found; save the tool's output to a file rather than copying it from the screen
  zh: 未找到拓扑矩阵的完整行；请将工具的输出直接保存为文件，不要从屏幕复制
no-gpu:
  en: the output lists no GPU or NPU; check that the driver is loaded
  zh: 输出中没有 GPU 或 NPU；请检查驱动是否已加载
no-device:
  en: the output lists no PCI device
  zh: 输出中没有 PCI 设备
no-rdma-port:
  en: the output lists no RDMA port
  zh: 输出中没有 RDMA 端口
no-address:
  en: no card has both a valid address and a valid netmask
  zh: 没有任何一张卡同时具有有效的地址和掩码
no-reply:
  en: no reply of hccn_tool was found; it must be run as root
  zh: 未找到 hccn_tool 的输出；该命令须以 root 身份运行
bad-xml:
  en: "the XML is damaged or cut short: {error}"
  zh: XML 已损坏或不完整：{error}
too-many-tags:
  en: "the XML has more than the limit of {limit:n} tags for one host"
  zh: "XML 超过单台主机 {limit:n} 个标记的上限"
too-many-functions:
  en: "the dump lists more than the limit of {limit:n} PCI functions for one host; keep each host in a file of its own"
  zh: "输出超过单台主机 {limit:n} 个 PCI 功能的上限；请为每台主机单独保存一个文件"
too-many-gpus:
  en: "the dump lists more than the limit of {limit:n} GPUs for one host; keep each host in a file of its own"
  zh: "输出超过单台主机 {limit:n} 个 GPU 的上限；请为每台主机单独保存一个文件"
hwloc-without-io:
  en: the topology holds no PCI device; save it with `lstopo --whole-io --of xml`
  zh: 拓扑中没有 PCI 设备；请用 `lstopo --whole-io --of xml` 保存
acs-without-address:
  en: "ACS redirect is on at {redirecting} of {ports} ports, but without their addresses none can be tied to a GPU; save the whole of `sudo lspci -vvv`"
  zh: "{ports} 个端口中有 {redirecting} 个开启了 ACS 重定向，但缺少地址，无法对应到 GPU；请保存 `sudo lspci -vvv` 的完整输出"
sysfs-cut-short:
  en: the listing of sysfs was cut short
  zh: sysfs 清单不完整
bad-rank-table:
  en: "the rank table is damaged or cut short: {error}"
  zh: rank table 已损坏或不完整：{error}
bad-rank:
  en: server {server} of the rank table has a card whose device_id or rank_id is not a number
  zh: rank table 中服务器 {server} 有一张卡的 device_id 或 rank_id 不是数字
which-npu:
  en: "the output of `hccn_tool -{option}` does not say which NPU it is from; keep each command line above its output, or name the file like host.npu3.txt"
  zh: "`hccn_tool -{option}` 的输出未注明来自哪张 NPU；请在每段输出前保留命令行，或将文件命名为 host.npu3.txt 这样的形式"
lldptool:
  en: the output of lldptool is not read; save that of `lldpctl -f keyvalue`, or run `railcheck collect --local`
  zh: 不支持 lldptool 的输出；请保存 `lldpctl -f keyvalue` 的输出，或运行 `railcheck collect --local`
