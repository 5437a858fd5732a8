unknown-fabric-layout:
  en: "the Fabric block of GPU {gpu} is missing or in an unknown layout, so its NVLink domain was not read; save all of nvidia-smi -q"
  zh: "GPU {gpu} 的 Fabric 部分缺失或格式未知，未能读取其 NVLink 域；请保存 nvidia-smi -q 的完整输出"
unknown-imex-layout:
  en: "the output of nvidia-imex-ctl is cut short or in an unknown layout, so its nodes were not read"
  zh: "nvidia-imex-ctl 的输出不完整或格式未知，未能读取其节点"
unknown-pod-layout:
  en: "the output of npu-smi info -t spod-info is cut short or in an unknown layout, so the super pod was not read"
  zh: "npu-smi info -t spod-info 的输出不完整或格式未知，未能读取超节点"
unknown-pod-list:
  en: "the rank table's super_pod_list is in an unknown layout: each entry needs super_pod_id and server_list"
  zh: "rank table 的 super_pod_list 格式未知：每一项都需要 super_pod_id 和 server_list"
no-super-pods:
  en: "these cards form no super pod"
  zh: "这些卡不支持超节点"
title:
  en: "scale-up domains"
  zh: "NVLink 域与超节点"
trays:
  en: "trays"
  zh: "计算托盘"
servers:
  en: "servers"
  zh: "服务器"
id-nvlink:
  en: "NVLink domain {id}"
  zh: "NVLink 域 {id}"
id-super-pod:
  en: "super pod {id}"
  zh: "超节点 {id}"
id-imex:
  en: "an IMEX list of {count} {count|node|nodes} that starts with {first}"
  zh: "以 {first} 开头、含 {count} 个节点的 IMEX 列表"
id-none:
  en: "no domain"
  zh: "任何域之外"
in:
  en: "{domain}: {what}"
  zh: "{domain}：{what}"
in-chassis:
  en: "Chassis {serial}: {what}"
  zh: "机箱 {serial}：{what}"
outside:
  en: "{count} of {of} {hosts} share a domain; {host} does not. It is in {id}."
  zh: "{of} 台{hosts}中有 {count} 台同属一个域；{host} 不在其中，而在 {id}。"
outside-by-table:
  en: "The rank table puts {host} in one super pod with the servers of {other}."
  zh: "rank table 将 {host} 与 {other} 的服务器放在同一个超节点。"
unformed:
  en: "{hosts} {count|has|have} joined no NVLink domain."
  zh: "{hosts}（{count} 台）未加入任何 NVLink 域。"
split:
  en: "The domain is split: {count} of {of} hosts ({hosts}) are separate from the others. If that is on purpose, give each part its own domain in the plan."
  zh: "该域已分裂：{of} 台主机中有 {count} 台（{hosts}）与其他主机分开。如属有意划分，请在规划中为每部分指定各自的域。"
not-apart:
  en: "{domain} and {other} are planned as two domains, but both are {id}."
  zh: "{domain} 与 {other} 规划为两个域，但实际都是 {id}。"
unhealthy:
  en: "The fabric of {host} is not healthy. {why}"
  zh: "{host} 的互联状态异常。{why}"
gpus-unhealthy:
  en: "{count} {count|GPU reports|GPUs report} a fault; GPU {gpu} says \"{faults}\"."
  zh: "{count} 个 GPU 报告故障；GPU {gpu} 显示“{faults}”。"
card-apart:
  en: "{card} is in {id}, unlike the other cards."
  zh: "{card} 位于 {id}，与其他卡不一致。"
card-in-other-pod:
  en: "{card} gives super pod {pod} and server index {index}, and the other cards give {usual-pod} and {usual-index}."
  zh: "{card} 的超节点为 {pod}、服务器序号为 {index}，而其他卡为 {usual-pod} 和 {usual-index}。"
index-twice:
  en: "Its server index, {index}, is also that of {other}."
  zh: "其服务器序号 {index} 与 {other} 重复。"
imex-status:
  en: "Its IMEX service ({address}) is {status}."
  zh: "其 IMEX 服务（{address}）状态为 {status}。"
imex-apart:
  en: "Its IMEX service ({address}) is not connected to all the others: {why}."
  zh: "其 IMEX 服务（{address}）未与其他所有节点连通：{why}。"
imex-split:
  en: "Its IMEX nodes are split, and the largest part has {count} of {of}: {why}."
  zh: "其 IMEX 节点已分裂，最大的一部分只有 {of} 个中的 {count} 个：{why}。"
imex-versions:
  en: "their versions differ ({versions})"
  zh: "版本不一致（{versions}）"
imex-lists:
  en: "their lists of nodes differ"
  zh: "节点列表不一致"
imex-authentication:
  en: "authentication failed"
  zh: "认证失败"
imex-unreachable:
  en: "some cannot reach each other"
  zh: "部分节点之间不可达"
other-chassis:
  en: "{host} is planned in rack {rack}, whose chassis is {usual}, but it sits in chassis {chassis}."
  zh: "{host} 规划在机柜 {rack}（机箱序列号 {usual}），实际位于机箱 {chassis}。"
other-rack:
  en: "{host} is planned in rack {rack}, but it sits in rack {other} (chassis {chassis})."
  zh: "{host} 规划在机柜 {rack}，实际位于机柜 {other}（机箱序列号 {chassis}）。"
out-of-order:
  en: "{host} is planned at U{u}, but its tray index, {index}, is out of order with the trays around it."
  zh: "{host} 规划在 U{u}，但其托盘序号 {index} 与上下托盘的顺序不符。"
other-place:
  en: "{host} is planned at U{u}, but its tray index, {index}, puts it at U{found}, the place of {other}."
  zh: "{host} 规划在 U{u}，但其托盘序号 {index} 表明它位于 U{found}，即 {other} 的位置。"
job-place:
  en: "{place}: move the tray to this place, or correct its host name or the plan."
  zh: "{place}：将托盘移到此位置，或更正其主机名或规划。"
job-fabric:
  en: "{place}: check its NVLink partition, the rack's fabric manager and its IMEX service. If they are right, reseat the tray."
  zh: "{place}：检查其 NVLink 分区、机柜的 fabric manager 和 IMEX 服务。如均正常，请重新插拔托盘。"
job-super-pod:
  en: "{place}: check its super pod id and server index, and its cables to the super pod's switches."
  zh: "{place}：检查其超节点 ID、服务器序号以及到超节点交换设备的线缆。"
rank-no-pod:
  en: "super_pod_list does not have this server"
  zh: "super_pod_list 中没有这台服务器"
rank-sdid:
  en: "rank {rank} has super_device_id {table}, but the card's SDID is {sdid}"
  zh: "rank {rank} 的 super_device_id 为 {table}，而卡的 SDID 为 {sdid}"
rank-other-pod:
  en: "it is listed in one super pod with the servers of {other}, but its cards are in {domain}"
  zh: "它与 {other} 的服务器列在同一个超节点，但它的卡位于 {domain}"
hosts-unknown:
  en: "The domain of {count:n} rack-scale {count|host|hosts} is not known: {hosts}. Give it in the plan's column a_domain, or add the output of nvidia-smi -q or npu-smi info -t spod-info."
  zh: "{count:n} 台整柜式主机的域（domain）未知：{hosts}。请在规划的 a_domain 列中给出，或补充 nvidia-smi -q 或 npu-smi info -t spod-info 的输出。"
hosts-outside:
  en: "{count:n} {count|host is|hosts are} outside {count|its|their} domain, and left out of all blocks and ranks: {hosts}."
  zh: "{count:n} 台主机不在其所属的域内，未列入任何 block 或 rank：{hosts}。"
hosts-unhealthy:
  en: "The fabric of {count:n} {count|host|hosts} is not healthy, so {count|it gets|they get} no rank: {hosts}."
  zh: "{count:n} 台主机的互联状态异常，未分配 rank：{hosts}。"
hosts-without:
  en: "{count:n} {count|host is|hosts are} in no known domain, and so cannot hold a part of a tensor group: {hosts}."
  zh: "{count:n} 台主机不属于任何已知的域，不能承载张量并行组：{hosts}。"
tensor-too-large:
  en: "a tensor group of {tensor} GPUs does not fit into a domain: the largest has {gpus} GPUs to use. Lower --tp"
  zh: "{tensor} 个 GPU 的张量并行组放不进一个域：最大的域只有 {gpus} 个可用 GPU。请减小 --tp"
spare-gpus:
  en: "{count:n} GPUs are left over in their domains, because a tensor group stays inside one."
  zh: "张量并行组不能跨域，因此各域共剩余 {count:n} 个 GPU。"
hccl-no-address:
  en: "the rank table needs each card's address, and card {card} of {host} has none. Add the output of hccn_tool -ip or /etc/hccn.conf, or give a_ip in the plan"
  zh: "rank table 需要每张卡的地址，而 {host} 的卡 {card} 没有地址。请补充 hccn_tool -ip 的输出或 /etc/hccn.conf，或在规划中给出 a_ip"
hccl-no-sdid:
  en: "a rank table with super pods needs each card's SDID, and that of card {card} of {host} was not read. Add the output of npu-smi info -t spod-info for every card and chip"
  zh: "含超节点的 rank table 需要每张卡的 SDID，而 {host} 的卡 {card} 未读到。请补充每张卡、每个芯片的 npu-smi info -t spod-info 输出"
hccl-no-pod:
  en: "{host} is in no super pod, and other servers of the job are. Give its super pod, or leave it out with --only"
  zh: "{host} 不属于任何超节点，而作业的其他服务器属于超节点。请给出其超节点，或用 --only 将其排除"
sim-stranded:
  en: "{device} is outside its rack's NVLink domain."
  zh: "{device} 不在其机柜的 NVLink 域内。"
job-whole:
  en: "{place} and the rest of its domain: check the partitions, the fabric manager, and the versions and lists of the hosts' services."
  zh: "{place} 及其所在域的其他主机：检查分区、fabric manager 以及各主机服务的版本和节点列表。"
