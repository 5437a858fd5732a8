slurm-help:
  en: |
    Write Slurm's topology.conf

    Hosts that share their leaves are one switch or block. With evidence the file follows the fabric as built,
    but a dead host or switch changes no place, name or block size.
    The exit code is 0, or 3 if a host or a row of the plan was left out.
  zh: |
    导出 Slurm 的 topology.conf

    共用同一组 Leaf 的主机归为一个交换机或块。给出证据时以实际布线为准，
    但主机或交换机宕机不会改变位置、名称和块大小。
    退出码为 0；有主机或规划中的行被略去时为 3。
kubernetes-help:
  en: |
    Write a script that labels Kubernetes nodes with their place in the fabric

    Each node gets a label for each tier. With evidence the labels follow the fabric as built.
    The exit code is 0, or 3 if a host or a row of the plan was left out.
  zh: |
    导出脚本，按网络位置为 Kubernetes 节点打标签

    每个节点在每一层各得到一个标签。给出证据时以实际布线为准。
    退出码为 0；有主机或规划中的行被略去时为 3。
nccl-help:
  en: |
    Write each host's NCCL_IB_HCA, in rail order

    With evidence, a NIC is on the rail that it is cabled to, and one that is down is left out.
    The exit code is 0, or 3 if a host or a row of the plan was left out.
  zh: |
    按轨道顺序导出每台主机的 NCCL_IB_HCA

    给出证据时，网卡按实际所接的轨道排序，链路断开的网卡不列入。
    退出码为 0；有主机或规划中的行被略去时为 3。
ranks-help:
  en: |
    Place a job's ranks on GPUs

    Tensor groups stay inside a host, and data-parallel groups under one leaf or spine, where they fit.
    It says which groups must cross which tier. The same flags add the table to "export mapping".
  zh: |
    为训练作业的各 rank 分配 GPU

    在容量允许时，张量并行组不出主机，数据并行组位于同一 Leaf 或 Spine 之下，
    并说明哪些组必须跨越哪一层。对 export mapping 使用相同的选项可把该表加入工作簿。
flag-slurm-format:
  en: "Slurm's topology `plugin`: tree or block (default: block where hosts are in domains, else tree)"
  zh: Slurm 的拓扑`插件`：tree 或 block（默认：主机属于域时为 block，否则为 tree）
flag-block-size:
  en: "the first `size` in BlockSizes (default: the planned number of hosts in a block)"
  zh: BlockSizes 的第一个`值`（默认：规划中每块的主机数）
flag-keys:
  en: "the labels' `keys`, from the leaves up (default: fabric.topograph.run/tier-0 and so on)"
  zh: "标签的`键`，自 Leaf 层向上（默认：fabric.topograph.run/tier-0 等）"
flag-hca:
  en: "a host's RDMA device `names` in the order of its planned rails, where the evidence does not give them"
  zh: "主机各 RDMA 设备的`名称`，按规划的轨道排序；用于证据未给出名称时"
flag-tp:
  en: "the tensor-parallel `size` of the rank table"
  zh: "rank 表的张量并行`大小`"
flag-pp:
  en: "the pipeline-parallel `size` of the rank table"
  zh: "rank 表的流水线并行`大小`"
flag-dp:
  en: "the data-parallel `size` of the rank table (default: as many as fit)"
  zh: "rank 表的数据并行`大小`（默认：尽量用满）"
flag-gpus:
  en: "the `number` of GPUs in a host whose GPUs were not read (default: from the plan, else one per rail)"
  zh: 未读到 GPU 信息的主机的 GPU `数量`（默认：按规划，否则每条轨道一个）
flag-ranks-format:
  en: "the `format`: csv, text, json, or hccl for Ascend's rank table (default: from the output's name, else csv)"
  zh: 输出`格式`：csv、text、json，或 hccl（昇腾 rank table）（默认：按输出文件名，否则为 csv）
needs-block:
  en: "--block-size needs --format block"
  zh: "--block-size 须与 --format block 同用"
no-hosts:
  en: "no host in scope is cabled to a switch; if the plan does not show which devices are hosts, add the columns a_role and z_role"
  zh: "范围内没有连接到交换机的主机；若规划无法区分主机和交换机，请添加 a_role 和 z_role 两列"
all-dark:
  en: "no host has a working cable to the compute network; leave out the evidence to export the plan as it is"
  zh: "没有任何主机与计算网络连通；去掉证据即可按规划导出"
as-planned:
  en: "Written by railcheck from the plan alone."
  zh: "由 railcheck 仅根据规划生成。"
as-built:
  en: "Written by railcheck from the fabric as built."
  zh: "由 railcheck 根据实际布线生成。"
unseen:
  en: "{count:n} {count|cable was|cables were} not seen, and assumed to be as planned"
  zh: "有 {count:n} 根线缆未被观测到，按规划处理"
dark:
  en: "{count:n} {count|host has|hosts have} no working cable to the compute network: {hosts}"
  zh: "{count:n} 台主机与计算网络不通：{hosts}"
no-nics:
  en: "left out, with no NIC to list: {count:n} {count|host|hosts}, {hosts}"
  zh: "{count:n} 台主机没有可列出的网卡，已略去：{hosts}"
small-blocks:
  en: "{count:n} {count|block has|blocks have} fewer than {size:n} hosts, which needs Slurm 25.05 or later: {blocks}"
  zh: "{count:n} 个块的主机少于 {size:n} 台，需要 Slurm 25.05 或更新版本：{blocks}"
short:
  en: "{count:n} {count|host has|hosts have} fewer working cables to the compute network than planned: {hosts}"
  zh: "{count:n} 台主机连通计算网络的线缆少于规划：{hosts}"
strays:
  en: "{count:n} {count|host has|hosts have} a cable to a leaf of another group: {hosts}"
  zh: "{count:n} 台主机有线缆接到了其他组的 Leaf：{hosts}"
islands:
  en: the hosts form {count:n} groups that no switch connects, so a job cannot span two of them
  zh: "主机分为 {count:n} 个部分，其上没有共同的交换机，作业无法跨越这些部分"
odd-names:
  en: "left out, since a scheduler cannot take such a name: {count:n} {count|host|hosts}, {hosts}"
  zh: "{count:n} 台主机的名称不能用于调度器，已略去：{hosts}"
stands-for:
  en: "{count:n} switches: {switches}"
  zh: "{count:n} 台交换机：{switches}"
block-size:
  en: "--block-size must be from 1 to {count:n}, the number of hosts in the largest block"
  zh: "--block-size 须在 1 到 {count:n} 之间，即最大块的主机数"
bad-key:
  en: '"{key}" is not a valid key for a Kubernetes label, or is given twice'
  zh: "“{key}”不是合法的 Kubernetes 标签键，或重复出现"
no-rdma-names:
  en: "the RDMA names of {count:n} {count|host|hosts} are unknown ({hosts}); give evidence from the hosts, a column a_rdma_name in the plan, or --hca with a name for each compute port"
  zh: "{count:n} 台主机的 RDMA 设备名未知（{hosts}）；请提供来自主机的证据、在规划中添加 a_rdma_name 列，或用 --hca 为每个计算端口指定名称"
too-many-hcas:
  en: "left out, since NCCL takes at most {most} NICs: {hosts}"
  zh: "NCCL 最多支持 {most} 块网卡，已略去：{hosts}"
bad-sizes:
  en: "--tp, --pp and --dp must each be from 1 to {most:n}"
  zh: "--tp、--pp 和 --dp 须在 1 到 {most:n} 之间"
gpus-unknown:
  en: the number of GPUs in a host is not known; pass --gpus
  zh: "无法得知每台主机的 GPU 数量；请用 --gpus 指定"
tensor-uneven:
  en: "a tensor group of {tensor:n} is larger than a host's {gpus:n} {gpus|GPU|GPUs}, so it must be a multiple of {gpus:n}; if hosts have more, pass --gpus"
  zh: "张量并行大小 {tensor:n} 超过每台主机的 {gpus:n} 个 GPU，须为 {gpus:n} 的整数倍；若主机的 GPU 更多，请用 --gpus 指定"
too-few-gpus:
  en: "the job needs {need:n} GPUs and {have:n} can be used; with this --tp and --pp, --dp can be {fit:n} at most"
  zh: "作业需要 {need:n} 个 GPU，可用的只有 {have:n} 个；按当前的 --tp 和 --pp，--dp 最大为 {fit:n}"
besides:
  en: "{first}; {second}"
  zh: "{first}；{second}"
cut-off:
  en: "{count:n} {count|host is|hosts are} not used, since a GPU has no working cable: {hosts}"
  zh: "{count:n} 台主机有 GPU 没有连通的线缆，未使用：{hosts}"
job:
  en: "{ranks:n} {ranks|rank|ranks}: tensor {tensor:n} × pipeline {pipeline:n} × data {data:n}"
  zh: "共 {ranks:n} 个 rank：张量并行 {tensor:n} × 流水线并行 {pipeline:n} × 数据并行 {data:n}"
groups-tensor:
  en: "Tensor groups: {spans}"
  zh: "张量并行组：{spans}"
groups-data:
  en: "Data-parallel groups: {spans}"
  zh: "数据并行组：{spans}"
groups-pipeline:
  en: "Pipeline groups: {spans}"
  zh: "流水线并行组：{spans}"
spans:
  en: "{before}, {next}"
  zh: "{before}，{next}"
span-host:
  en: "{count:n} {count|stays|stay} inside a host"
  zh: "{count:n} 个不出主机"
span-domain:
  en: "{count:n} {count|stays|stay} inside a domain"
  zh: "{count:n} 个不出域"
span-leaf:
  en: "{count:n} {count|stays|stay} under one leaf"
  zh: "{count:n} 个位于同一 Leaf 之下"
span-spine:
  en: "{count:n} must cross the spines"
  zh: "{count:n} 个须跨越 Spine 层"
span-core:
  en: "{count:n} must cross the cores"
  zh: "{count:n} 个须跨越 Core 层"
span-fabric:
  en: "{count:n} must cross links between switches of one tier"
  zh: "{count:n} 个须经过同层交换机之间的链路"
span-none:
  en: "{count:n} {count|has|have} no path through the switches"
  zh: "{count:n} 个没有经交换机连通的路径"
title-ranks:
  en: "Ranks"
  zh: "Rank 表"
title-rank:
  en: "Rank"
  zh: "Rank"
title-host:
  en: "Host"
  zh: "主机"
title-gpu:
  en: "GPU"
  zh: "GPU"
title-nic:
  en: "NIC"
  zh: "网卡"
title-port:
  en: "Port"
  zh: "端口"
title-leaf:
  en: "Leaf"
  zh: "Leaf"
title-rail:
  en: "Rail"
  zh: "轨道"
title-tensor:
  en: "Tensor rank"
  zh: "张量并行序号"
title-pipeline:
  en: "Pipeline stage"
  zh: "流水线阶段"
title-data:
  en: "Data rank"
  zh: "数据并行序号"
title-tensor-span:
  en: "Tensor group spans"
  zh: "张量并行组范围"
title-pipeline-span:
  en: "Pipeline group spans"
  zh: "流水线并行组范围"
title-data-span:
  en: "Data group spans"
  zh: "数据并行组范围"
title-span-host:
  en: "One host"
  zh: "主机内"
title-span-domain:
  en: "One domain"
  zh: "域内"
title-span-leaf:
  en: "One leaf"
  zh: "同一 Leaf"
title-span-spine:
  en: "Spines"
  zh: "跨 Spine"
title-span-core:
  en: "Cores"
  zh: "跨 Core"
title-span-fabric:
  en: "Links within a tier"
  zh: "跨同层链路"
title-span-none:
  en: "No path"
  zh: "不连通"
drain-help:
  en: |
    Write a script that drains the faulty hosts in Slurm

    A host is drained for an error inside it or on one of its compute cables, unless that error is waived.
    railcheck runs nothing: read the script, and run it as a Slurm administrator.
    The exit code is 0, or 3 if a host was left out or the evidence is incomplete.
  zh: |
    导出脚本，在 Slurm 中排空有故障的主机

    主机内部或其计算网线缆上有未豁免的错误时，该主机会被排空。
    railcheck 不执行任何操作：请先阅读脚本，再以 Slurm 管理员身份运行。
    退出码为 0；有主机被略去或证据不完整时为 3。
drain-needs-evidence:
  en: "export drain needs evidence after the plan, such as report/snapshot.json.gz"
  zh: "export drain 需要在规划之后给出证据，例如 report/snapshot.json.gz"
drain-count:
  en: "{count:n} {count|host|hosts} to drain"
  zh: "需排空 {count:n} 台主机"
drain-more:
  en: "{first} (and {count:n} more)"
  zh: "{first}（另有 {count:n} 项）"
drain-incomplete:
  en: "the evidence is incomplete, so more hosts may be faulty; run verify to see what is missing"
  zh: "证据不完整，可能还有其他主机存在故障；请运行 verify 查看缺少的内容"
