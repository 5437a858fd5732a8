title-host-cards:
  en: "GPU and NIC counts"
  zh: "GPU 与网卡数量"
title-gpu-nic-distance:
  en: "GPU-NIC distance"
  zh: "GPU 与网卡的距离"
title-pcie-link:
  en: "PCIe links"
  zh: "PCIe 链路"
title-acs:
  en: "ACS"
  zh: "ACS"
title-gpu-link:
  en: "links between GPUs"
  zh: "GPU 间互联"
title-host-outlier:
  en: differences between hosts
  zh: "同型主机一致性"
title-rdma-address:
  en: "RDMA addresses"
  zh: "RDMA 地址"
title-net-health:
  en: "NPU reachability"
  zh: "NPU 网络连通性"
title-rank-table:
  en: "rank table"
  zh: "rank table"
gap-no-host-dump:
  en: "The GPUs and NICs of {count:n} {count|host|hosts} were not checked, because no evidence lists them: {hosts}."
  zh: "{count:n} 台主机的 GPU 和网卡未检查，证据中没有这些信息：{hosts}。"
no-dump-brief:
  en: "the GPUs of {count:n} {count|host|hosts}"
  zh: "{count:n} 台主机的 GPU"
gap-flat-tree:
  en: "Cannot tell GPU-NIC distance on {count:n} {count|host|hosts} with a flat PCIe tree, as virtual machines have: {hosts}."
  zh: "{count:n} 台主机的 PCIe 树是扁平的（常见于虚拟机），无法判断 GPU 与网卡的距离：{hosts}。"
gap-distance-unknown:
  en: "The dumps of {count:n} {count|host|hosts} give no GPU-NIC distance; add `nvidia-smi topo -m` or `lspci -vvv`: {hosts}."
  zh: "{count:n} 台主机的转储未给出 GPU 与网卡的距离，请补充 `nvidia-smi topo -m` 或 `lspci -vvv`：{hosts}。"
gap-cpu-attached:
  en: "On {count:n} {count|host|hosts} the NICs are attached to the CPU by design, and their NUMA nodes were not read; add `railcheck collect --local`: {hosts}."
  zh: "{count:n} 台主机的网卡按设计直连 CPU，但未读到网卡的 NUMA 节点，请补充 `railcheck collect --local`：{hosts}。"
gap-nic-unknown:
  en: "On {count:n} {count|host|hosts} a planned port could not be matched to a NIC; add `ibdev2netdev` or `rdma link`: {hosts}."
  zh: "{count:n} 台主机上有规划端口无法对应到网卡，请补充 `ibdev2netdev` 或 `rdma link`：{hosts}。"
gap-gpu-unknown:
  en: "On {count:n} {count|host|hosts} it is not known which GPU each rail serves; add the column a_gpu or z_gpu to the plan: {hosts}."
  zh: "{count:n} 台主机无法由轨道推出对应的 GPU，请在规划中增加 a_gpu 或 z_gpu 列：{hosts}。"
gap-card-missing:
  en: "GPU-NIC distance was not checked, because a card is missing, on {count:n} {count|host|hosts}: {hosts}."
  zh: "{count:n} 台主机缺卡，补齐后才能检查 GPU 与网卡的距离：{hosts}。"
gap-pcie-unknown:
  en: "The PCIe links of {count:n} {count|host|hosts} were not all read; add `railcheck collect --local` or `sudo lspci -vvv`: {hosts}."
  zh: "{count:n} 台主机的 PCIe 链路未完整读取，请补充 `railcheck collect --local` 或 `sudo lspci -vvv`：{hosts}。"
gap-acs-unknown:
  en: "ACS was not checked on {count:n} {count|host|hosts}; it takes `lspci -vvv` or `railcheck collect --local` as root: {hosts}."
  zh: "{count:n} 台主机未检查 ACS，需以 root 身份运行 `lspci -vvv` 或 `railcheck collect --local`：{hosts}。"
gap-gpu-links-unknown:
  en: "The links between the GPUs of {count:n} {count|host|hosts} were not read; add the GPU tool's topology matrix: {hosts}."
  zh: "{count:n} 台主机的 GPU 间互联未读取，请补充 GPU 工具输出的拓扑矩阵：{hosts}。"
gap-net-health-unknown:
  en: "Not every card of {count:n} {count|host|hosts} gave a result of `hccn_tool -net_health`: {hosts}."
  zh: "{count:n} 台主机上有卡未给出 `hccn_tool -net_health` 的结果：{hosts}。"
gap-rank-server-unknown:
  en: "The cards' addresses were not read on {count:n} {count|server|servers} of the rank table: {hosts}."
  zh: "rank table 中有 {count:n} 台服务器未读到各卡的地址：{hosts}。"
about:
  en: "{host}: {what}"
  zh: "{host}：{what}"
about-port:
  en: "{host} {port}: {what}"
  zh: "{host} {port}：{what}"
rail-numbering:
  en: On {count:n} {count|host|hosts} like {host} the rails serve the GPUs in the order {order}. Each GPU has a NIC on its own PCIe switch, so railcheck assumed that this is the design. Confirm it in the plan's a_gpu or z_gpu column.
  zh: "{host} 等 {count:n} 台同型主机上，各轨道依次对应 GPU {order}。每个 GPU 的交换芯片下都有网卡，已按此顺序判定；请在规划的 a_gpu 或 z_gpu 列中写明。"
no-near-nic:
  en: "{host}: no NIC shares a PCIe switch with {gpus}. Path: {path}."
  zh: "{host}：没有网卡与 {gpus} 位于同一 PCIe 交换芯片下。路径：{path}。"
no-switch:
  en: "{host}: no NIC shares a PCIe switch with any GPU, so the rails' traffic passes through the CPU. Path: {path}."
  zh: "{host}：没有任何网卡与 GPU 位于同一 PCIe 交换芯片下，各轨道的流量须经过 CPU。路径：{path}。"
far:
  en: "{host} {port}: its NIC {nic} {where} {gpu} ({distance}). Path: {path}."
  zh: "{host} {port}：其网卡 {nic} 与 {gpu} {where}（{distance}）。路径：{path}。"
far-owned:
  en: "{far} The NIC is on the PCIe switch of {owner}."
  zh: "{far}该网卡位于 {owner} 的交换芯片下。"
where-phb:
  en: "shares only a root complex with"
  zh: "仅同属一个根复合体"
where-node:
  en: "shares only a NUMA node with"
  zh: "仅同属一个 NUMA 节点"
where-socket:
  en: shares only a CPU socket with
  zh: "同属一颗 CPU，但不在同一 NUMA 节点"
where-sys:
  en: is on a different CPU socket from
  zh: "分属不同的 CPU"
card-belongs:
  en: "The NIC of {port} is in the wrong slot: it serves {gpu}, but {where}."
  zh: "{port} 的网卡插错了槽位：它对应 {gpu}，却{where}。"
why-slot:
  en: "{cards} A NIC must be {near} its GPU."
  zh: "{cards}网卡必须与其 GPU {near}。"
why-slot-cabled:
  en: "{why} The {count|cable is|cables are} as planned."
  zh: "{why}{count|线缆|这些线缆}的连接与规划一致。"
root-complex:
  en: "root complex {bus}"
  zh: "根复合体 {bus}"
numa:
  en: "NUMA node {node}"
  zh: "NUMA 节点 {node}"
numa-socket:
  en: "NUMA node {node} (socket {socket})"
  zh: "NUMA 节点 {node}（CPU {socket}）"
then:
  en: "{from} → {to}"
  zh: "{from} → {to}"
switch-above:
  en: "the switch {address} above {card}"
  zh: "{card} 上游的交换芯片 {address}"
link:
  en: "{host}: the link of {subject} runs at {state}. {cause}"
  zh: "{host}：{subject} 的链路运行在 {state}。{cause}"
why-link:
  en: "The link runs at {state}. {cause}"
  zh: "链路运行在 {state}。{cause}"
link-idle:
  en: "{cause} A GPU may narrow its link when idle: read it again under load."
  zh: "{cause}GPU 空闲时可能降低链路宽度，请在有负载时复查。"
link-starves:
  en: "That carries {carries}, and the card's ports need {need}. {cause}"
  zh: "其带宽为 {carries}，而该卡的端口需要 {need}。{cause}"
limit-unknown:
  en: "The dump does not say which end sets the limit."
  zh: "转储未说明是哪一端的限制。"
limit-card:
  en: "The card itself sets the limit."
  zh: "这是该卡自身的上限。"
limit-unseen:
  en: "The card can do {most}; its slot was not read."
  zh: "该卡支持 {most}，其槽位信息未读取。"
limit-training:
  en: Both ends can do {most}, so link training went wrong.
  zh: "两端均支持 {most}，属于链路协商异常。"
limit-slot:
  en: "The slot sets the limit: port {port} can do {slot}, and the card {most}."
  zh: "受槽位限制：端口 {port} 支持 {slot}，而该卡支持 {most}。"
remedy-reseat:
  en: "{place}: reseat {subject} and its riser."
  zh: "{place}：重新插拔 {subject} 及其转接卡。"
remedy-faster-slot:
  en: "{place}: move {subject} to a faster slot, fit a faster card, or use fewer of its ports."
  zh: "{place}：为 {subject} 更换更快的槽位或网卡，或减少其启用的端口。"
acs:
  en: "{host}: ACS redirect on switch {count|port|ports} {ports} sends the NIC traffic of {gpus} through the root complex, such as that between {gpu} and {nic}."
  zh: "{host}：{count} 个交换端口（{ports}）开启了 ACS 重定向，{gpus} 与网卡之间的流量须绕行根复合体，例如 {gpu} 与 {nic} 之间。"
job-acs:
  en: "{place}: turn ACS off in the BIOS; setpci clears it only until the next boot."
  zh: "{place}：在 BIOS 中关闭 ACS；用 setpci 清除仅在重启前有效。"
why-acs:
  en: "It redirects the traffic of {gpus}."
  zh: "{gpus} 的流量被重定向。"
gpus-short:
  en: "{has} of {want} GPUs were found, {source}."
  zh: "应有 {want} 个 GPU（{source}），只找到 {has} 个。"
source-bus:
  en: according to the PCIe bus; the driver does not see the rest
  zh: "依据 PCIe 总线，其余未被驱动识别"
source-plan:
  en: according to the plan
  zh: "依据规划"
source-kin:
  en: compared with similar hosts
  zh: "依据同型主机"
rail-without-nic:
  en: "No NIC was found for {count|port|ports} {ports}."
  zh: "未找到 {ports} 这 {count} 个端口的网卡。"
nics-short:
  en: "{has} RDMA NICs were found, but similar hosts have {want}."
  zh: "只找到 {has} 块 RDMA 网卡，同型主机为 {want} 块。"
nics-short-for:
  en: "{why} No NIC is left on the PCIe switch of {gpus}."
  zh: "{why}{gpus} 的交换芯片下已没有网卡。"
job-find-gpu:
  en: "{place}: find the missing GPU; check its seating, its power and the driver's log."
  zh: "{place}：排查缺失的 GPU，检查其插接、供电及驱动日志。"
job-find-nic:
  en: "{place}: fit or reseat the missing NIC."
  zh: "{place}：安装或重新插拔缺失的网卡。"
gpus-unlinked:
  en: "{gpus} {count|lacks|lack} the {link} link that the other GPUs have."
  zh: "{gpus}（{count} 个）缺少其他 GPU 都具备的 {link} 互联。"
pairs-unlinked:
  en: "The {link} link that the other pairs have is missing or narrower at {pairs}."
  zh: "{pairs} 之间的互联缺失或低于其他 GPU 之间的 {link}。"
job-gpu-link:
  en: "{place}: check the GPU baseboard or bridges, and the service that brings their links up."
  zh: "{place}：检查 GPU 基板或桥接器，以及负责建立互联的服务。"
trait-pairing:
  en: "The nearest port"
  zh: "最近的端口"
trait-numbering:
  en: "The nearest NIC"
  zh: "最近的网卡"
trait-topology:
  en: "The count of NICs by distance"
  zh: "各距离上的网卡数"
trait-gpu-links:
  en: "The list of direct links"
  zh: "直连互联"
trait-firmware:
  en: "NIC firmware"
  zh: "网卡固件"
trait-gpudirect:
  en: "The GPUDirect driver"
  zh: "GPUDirect 驱动"
trait-driver:
  en: "The GPU driver"
  zh: "GPU 驱动"
of-gpu:
  en: "{trait} of {gpu}"
  zh: "{gpu} {trait}"
differs:
  en: "{what} is {here}, but {usual} on {count:n} similar {count|host|hosts}, such as {like}."
  zh: "{what}为 {here}，而 {like} 等 {count:n} 台同型主机为 {usual}。"
renumbered:
  en: "{differs} It is {port} on all of them, so a shared list of RDMA names picks a wrong port here. No cable needs moving."
  zh: "{differs}各主机上它都是 {port}，因此共用的 RDMA 名称列表在本机会选错端口。无需移动线缆。"
job-rename:
  en: "{place}: give the RDMA devices the names that they have on the other hosts."
  zh: "{place}：将 RDMA 设备改为与其他主机一致的名称。"
ip-twice:
  en: "{address} is also the address of {host} {port}."
  zh: "地址 {address} 与 {host} {port} 重复。"
ip-unplanned:
  en: "The address is {address}, and the plan says {planned}."
  zh: "地址为 {address}，规划为 {planned}。"
ip-stray:
  en: "{address} is not in {subnet}, the subnet of {count:n} similar ports."
  zh: "地址 {address} 不在 {count:n} 个同类端口所在的子网 {subnet} 中。"
ip-saved:
  en: "The address is {address} now, and will be {saved} after a restart."
  zh: "当前地址为 {address}，重启后将变为 {saved}。"
job-readdress:
  en: "{place}: correct the address of {port}."
  zh: "{place}：更正 {port} 的地址。"
net-health:
  en: "{cards} {count|fails its|fail their} own reachability test."
  zh: "{cards} 共 {count} 张卡未通过网络连通性自检。"
job-net-health:
  en: "{place}: check the cards' addresses, gateways and detection addresses, and the VLAN of their switch ports."
  zh: "{place}：检查各卡的地址、网关和检测地址，以及对端交换机端口的 VLAN。"
rank-faults:
  en: "The rank table has {count} {count|fault|faults} here: {faults}."
  zh: "rank table 在本机有 {count} 处错误：{faults}。"
rank-twice:
  en: "{field} {value} is given twice"
  zh: "{field} {value} 重复"
rank-no-card:
  en: "rank {rank} is on card {card}, which the host lacks"
  zh: "rank {rank} 指定的卡 {card} 不存在"
rank-address:
  en: "rank {rank} says {table} where {card} has {address}"
  zh: "rank {rank} 写的是 {table}，而 {card} 的地址是 {address}"
job-rank-table:
  en: "{place}: correct the rank table, or the cards' addresses."
  zh: "{place}：更正 rank table 或各卡的地址。"
title-gpu-port:
  en: the links of the GPUs' ports
  zh: GPU 网络端口的链路
gpu-port-down:
  en: "the port has no link, and {gpus} {count|depends|depend} on it."
  zh: "端口无链路，而 {gpus}（{count} 个）依赖该端口。"
port-says:
  en: "The port says \"{text}\"."
  zh: "端口状态为“{text}”。"
gpu-port-slow:
  en: "the port serves {gpus} at {speed}, but the ports of the other GPUs run at {usual}."
  zh: "该端口供 {gpus} 使用，速率为 {speed}，而其他 GPU 的端口为 {usual}。"
job-gpu-cable:
  en: "{place}: check the {count|cable|cables} in {ports}, and the switch port at the far end."
  zh: "{place}：检查 {ports} 的线缆（{count} 根）及对端交换机端口。"
driver-fault:
  en: "nvidia-smi says \"{text}\"."
  zh: "nvidia-smi 报告“{text}”。"
mesh-lost:
  en: its GPUs lack the {link} link that joins all the GPUs in similar hosts.
  zh: "其他同型主机的全部 GPU 之间均有 {link} 互联，本机的 GPU 缺少该互联。"
differ-too:
  en: "{gpus} {count|differs|differ} too."
  zh: "{gpus}（{count} 个）也不一致。"
gap-job-gpus:
  en: "Only the GPUs of a Slurm job were seen on {count:n} {count|host|hosts}: {hosts}. Add lspci's output, or ask for all the GPUs."
  zh: "{count:n} 台主机只读到 Slurm 作业分到的 GPU：{hosts}。请补充 lspci 的输出，或申请全部 GPU。"
nics-short-shared:
  en: "{why} {gpus} no longer have a NIC each."
  zh: "{why}{gpus} 已无法各用一块网卡。"
apart-sys:
  en: "is on the other CPU socket"
  zh: "接在另一颗 CPU 上"
apart-socket:
  en: "is on another part (NUMA node) of that GPU's CPU"
  zh: "接在同一颗 CPU 的另一个 NUMA 节点上"
apart-node:
  en: "is on other PCIe lanes of the CPU, so their traffic crosses the CPU"
  zh: "接在该 CPU 的另一组 PCIe 通道上，两者的流量需穿过 CPU"
apart-phb:
  en: "reaches that GPU only through the CPU"
  zh: "只能经由 CPU 到达该 GPU"
same-switch:
  en: "on the same PCIe switch as"
  zh: "位于同一 PCIe 交换芯片下"
same-cpu:
  en: "on the same CPU as"
  zh: "位于同一颗 CPU 下"
card:
  en: the NIC of {port}, with its cable,
  zh: "{port} 的网卡连同线缆"
card-in-slot:
  en: the NIC of {port}, with its cable, from slot {slot}
  zh: "{port} 的网卡连同线缆从槽位 {slot} "
gpu-in-slot:
  en: "{gpu} (slot {slot})"
  zh: "{gpu}（槽位 {slot}）"
move-card-near:
  en: "move {card} to a slot {near} {gpu}"
  zh: "把 {card}移到与 {gpu} {near}的槽位"
move-card-to:
  en: "move {card} to slot {slot}, which is {near} {gpu}"
  zh: "把 {card}移到槽位 {slot}，该槽位与 {gpu} {near}"
take-out-cards:
  en: take out these {count:n} NICs
  zh: "先取出这 {count:n} 张网卡"
gap-domain-unread:
  en: "The NVLink domain or super pod was not read on {count:n} {count|host|hosts}: {hosts}. Add the output of nvidia-smi -q, or of npu-smi info -t spod-info."
  zh: "{count:n} 台主机未读到 NVLink 域或超节点：{hosts}。请补充 nvidia-smi -q 或 npu-smi info -t spod-info 的输出。"
gap-imex-unavailable:
  en: "{count:n} IMEX {count|node is|nodes are} not running, and no known host has {count|its address|their addresses}: {hosts}."
  zh: "{count:n} 个 IMEX 节点未运行，且没有已知主机使用这些地址：{hosts}。"
in-slot:
  en: "{card} in slot {slot}"
  zh: "槽位 {slot} 中的 {card}"
