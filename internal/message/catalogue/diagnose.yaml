help:
  en: |-
    Say whether the fabric is why a job is slow, and where

    It checks only the cables, switches and hosts that the job's traffic crosses. Give it the job's NCCL log or --nodes.
    Add saved output, kernel logs and results of nccl-tests, or read the devices now with --live.
    It exits 1 if there is a suspect, 0 if the fabric is cleared, and 3 if there is no suspect but evidence is missing.
  zh: |-
    判断作业变慢是否由网络引起，并指出位置

    只检查该作业的流量经过的线缆、交换机和主机。请提供作业的 NCCL 日志，或指定 --nodes。
    可再提供保存的输出、内核日志和 nccl-tests 的结果，或用 --live 立即读取设备。
    有可疑之处时退出码为 1；已排除网络问题时为 0；没有可疑之处但证据不全时为 3。
flag-nodes:
  en: "the job's hosts, as a Slurm `list` such as gpu[017-048] (default: those in the NCCL log)"
  zh: 作业的主机，用 Slurm `主机列表`表示，如 gpu[017-048]（默认取 NCCL 日志中的主机）
flag-live:
  en: "read the devices on the job's paths now"
  zh: "立即读取作业路径上的设备"
no-hosts:
  en: the job's hosts are not known; give --nodes, or a log written with NCCL_DEBUG=INFO
  zh: "无法确定作业的主机；请指定 --nodes，或提供以 NCCL_DEBUG=INFO 生成的日志"
empty-nodes:
  en: "--nodes is empty; give a Slurm host list such as gpu[017-048]"
  zh: "--nodes 为空；请给出 Slurm 主机列表，如 gpu[017-048]"
too-many-nodes:
  en: "--nodes names more than {limit:n} hosts; check its ranges"
  zh: "--nodes 包含的主机超过 {limit:n} 台；请检查其中的范围"
no-job-to-draw:
  en: "only diagnose has paths to draw"
  zh: "只有 diagnose 才能绘制路径图"
only-diagnose:
  en: "NCCL and kernel logs were read and not judged. Give them to railcheck diagnose."
  zh: "已读取 NCCL 日志或内核日志，但未作判定。请将其交给 railcheck diagnose。"
verdict-fail:
  en: "SUSPECT"
  zh: "可疑"
verdict-pass:
  en: "CLEARED"
  zh: "已排除"
verdict-incomplete:
  en: "NOT CLEARED"
  zh: "未能排除"
first-suspect:
  en: "{suspect} ({count:n} more {count|suspect|suspects} below)"
  zh: "{suspect}（另有 {count:n} 处可疑，见下文）"
cleared:
  en: "The fabric is not the cause: nothing is suspect on the {cables:n} {cables|cable|cables} that this job of {hosts:n} {hosts|host|hosts} may use."
  zh: "已排除网络问题：该作业的 {hosts:n} 台主机可能经过的 {cables:n} 根线缆上没有可疑之处。"
lacks-hosts:
  en: "No suspect so far, but the plan has no host called {names}."
  zh: "目前没有可疑之处，但规划表中没有主机 {names}。"
lacks-cables:
  en: "No suspect so far, but {count:n} of the job's {cables:n} cables could not be verified."
  zh: "目前没有可疑之处，但作业的 {cables:n} 根线缆中有 {count:n} 根未能核验。"
lacks-evidence:
  en: "No suspect so far, but evidence is missing. See what was not checked."
  zh: "目前没有可疑之处，但证据不全。请查看未检查项。"
layer-links:
  en: "Links"
  zh: "链路"
layer-hosts:
  en: "Hosts"
  zh: "主机"
layer-rdma:
  en: "RDMA"
  zh: "RDMA"
layer-congestion:
  en: "Congestion"
  zh: "拥塞"
layer-result:
  en: "Result"
  zh: "结果"
state-suspect:
  en: "suspect"
  zh: "可疑"
state-explained:
  en: "only symptoms of a suspect"
  zh: "仅有其他可疑项引起的症状"
state-clean:
  en: "clean"
  zh: "正常"
state-not-seen:
  en: "not seen"
  zh: 未查看
symptom:
  en: "Symptom: {symptom}"
  zh: "症状：{symptom}"
fix:
  en: "To do: {job}"
  zh: "处理：{job}"
paths:
  en: "Paths"
  zh: "路径"
step:
  en: "{first} → {next}"
  zh: "{first} → {next}"
one-of:
  en: "one of {count:n} switches ({first} … {last})"
  zh: "{count:n} 台交换机之一（{first} … {last}）"
no-route:
  en: "{from} has no working path to {to}"
  zh: "{from} 没有通往 {to} 的可用路径"
seen:
  en: "Seen: {what}."
  zh: "已查看：{what}。"
unseen:
  en: "Not seen: {what}. {how}"
  zh: "未查看：{what}。{how}"
partly-seen:
  en: "Seen on only {checked:n} of {of:n}: {what}. {how}"
  zh: "{of:n} 项中仅查看了 {checked:n} 项：{what}。{how}"
aspect-wiring:
  en: "wiring"
  zh: "连线"
aspect-speed:
  en: "speed"
  zh: "速率"
aspect-errors:
  en: "errors"
  zh: "误码"
aspect-light:
  en: "light"
  zh: "光功率"
aspect-inside:
  en: "GPUs, NICs and PCIe"
  zh: "GPU、网卡与 PCIe"
aspect-kernel:
  en: "kernel logs"
  zh: "内核日志"
aspect-nccl:
  en: "NCCL's network and NICs"
  zh: "NCCL 使用的网络与网卡"
aspect-retransmits:
  en: "retransmits"
  zh: "重传"
aspect-lossless:
  en: "lossless settings"
  zh: "无损配置"
aspect-pauses:
  en: "pauses"
  zh: "暂停帧"
aspect-load:
  en: "load on the uplinks"
  zh: "上联负载"
aspect-measured:
  en: "measured bandwidth"
  zh: "实测带宽"
how-wiring:
  en: "Add --live, or saved output of lldpctl."
  zh: "请加上 --live，或提供 lldpctl 的输出。"
how-speed:
  en: "Add --live, or saved output of ethtool."
  zh: "请加上 --live，或提供 ethtool 的输出。"
how-errors:
  en: "Add --live --soak 1m, or --baseline."
  zh: "请加上 --live --soak 1m 或 --baseline。"
how-light:
  en: "Add --live, or saved output of ethtool -m."
  zh: "请加上 --live，或提供 ethtool -m 的输出。"
how-inside:
  en: "Add --live, or each host's nvidia-smi topo -m and lspci -vvv."
  zh: "请加上 --live，或提供各主机 nvidia-smi topo -m 和 lspci -vvv 的输出。"
how-kernel:
  en: "Add each host's log: dmesg -T > HOST.dmesg.txt"
  zh: "请提供各主机的日志：dmesg -T > HOST.dmesg.txt"
how-nccl:
  en: "Run the job with NCCL_DEBUG=INFO, and add its log."
  zh: "请以 NCCL_DEBUG=INFO 运行作业，并提供其日志。"
how-retransmits:
  en: "Add --live --soak 1m while the job runs."
  zh: "请在作业运行时加上 --live --soak 1m。"
how-lossless:
  en: "Add --live, or saved output of mlnx_qos -i PORT and the switches' QoS."
  zh: "请加上 --live，或提供 mlnx_qos -i PORT 及交换机 QoS 的输出。"
how-pauses:
  en: "Add --live --soak 1m while the job runs."
  zh: "请在作业运行时加上 --live --soak 1m。"
how-load:
  en: "Add --live --soak 1m while the job runs."
  zh: "请在作业运行时加上 --live --soak 1m。"
how-measured:
  en: "Add the output of all_reduce_perf -b 8 -e 8G -f 2 -g 1 on these hosts."
  zh: "请提供在这些主机上运行 all_reduce_perf -b 8 -e 8G -f 2 -g 1 的输出。"
gap-unknown-host:
  en: "The plan lacks {count:n} {count|host|hosts} of the job: {names}."
  zh: "规划表中缺少作业的 {count:n} 台主机：{names}。"
gap-no-path:
  en: "The plan gives {count:n} {count|host|hosts} no cable to the network of the GPUs: {names}."
  zh: "规划表中有 {count:n} 台主机没有连到 GPU 网络的线缆：{names}。"
gap-unplaced-log:
  en: "The host of {count:n} kernel {count|log|logs} is not known: {names}. Name each file HOST.dmesg.txt."
  zh: "有 {count:n} 份内核日志无法确定所属主机：{names}。请将文件命名为 HOST.dmesg.txt。"
gap-other-job:
  en: "The NCCL log of {count:n} {count|host|hosts} outside --nodes was left out: {names}."
  zh: "已略去 --nodes 之外 {count:n} 台主机的 NCCL 日志：{names}。"
xid:
  en: "{device} {card}: the GPU logged Xid {code}, {count:n} {count|time|times}."
  zh: "{device} {card}：GPU 记录了 {count:n} 次 Xid {code}。"
meaning-program:
  en: "A program usually causes this, and not the hardware."
  zh: "这通常由程序引起，而非硬件故障。"
meaning-remapped:
  en: "It corrected errors in its memory."
  zh: "它纠正了显存错误。"
meaning-memory:
  en: "Its memory had an error that could not be corrected."
  zh: "其显存出现了无法纠正的错误。"
meaning-nvlink:
  en: "One of its NVLinks had an error."
  zh: "它的一条 NVLink 出现错误。"
meaning-off-bus:
  en: "It has fallen off the bus. Drain the host, and power it off and on."
  zh: "它已从总线上掉线。请排空该主机并断电重启。"
meaning-gsp:
  en: "Its firmware stopped answering. Drain the host, and reset the GPU."
  zh: "其固件停止响应。请排空该主机并复位 GPU。"
sxid:
  en: "{device} {card}: an NVSwitch logged SXid {code}."
  zh: "{device} {card}：NVSwitch 记录了 SXid {code}。"
aer-corrected:
  en: "{device} {card}: {count:n} corrected PCIe {count|error|errors} (AER)."
  zh: "{device} {card}：{count:n} 次已纠正的 PCIe 错误（AER）。"
aer-uncorrected:
  en: "{device} {card}: {count:n} uncorrected PCIe {count|error|errors} (AER). Reseat the card and its riser."
  zh: "{device} {card}：{count:n} 次未纠正的 PCIe 错误（AER）。请重新插拔该卡及其转接卡。"
link-flap:
  en: "{port}: the kernel log shows that the link went down {count:n} {count|time|times}."
  zh: "{port}：内核日志显示链路断开了 {count:n} 次。"
old-event:
  en: "That was {age} before the end of the log."
  zh: "这发生在日志结束前 {age}。"
all-hosts:
  en: "The same is true of all {count:n} hosts in the log."
  zh: "日志中的全部 {count:n} 台主机均如此。"
sockets:
  en: "{device}: NCCL fell back to TCP sockets. Check ibv_devinfo and NCCL_IB_DISABLE inside the job."
  zh: "{device}：NCCL 回退到了 TCP socket。请在作业内检查 ibv_devinfo 和 NCCL_IB_DISABLE。"
no-gpudirect:
  en: "{device}: NCCL does not use GPUDirect RDMA on {nics}, so data goes through the CPU's memory. Check nvidia-peermem or DMA-BUF."
  zh: "{device}：NCCL 在 {nics} 上未使用 GPUDirect RDMA，数据要经过 CPU 内存。请检查 nvidia-peermem 或 DMA-BUF。"
nics-elsewhere:
  en: "{device}: NCCL uses {nics}, which the plan does not put on the GPUs' network. Set NCCL_IB_HCA."
  zh: "{device}：NCCL 使用了 {nics}，而规划表中它不属于 GPU 网络。请设置 NCCL_IB_HCA。"
nics-lacking:
  en: "{device}: NCCL does not use {nics} here, but does on most hosts of the job."
  zh: "{device}：NCCL 未使用 {nics}，而作业的多数主机都在使用。"
nics-extra:
  en: "{device}: NCCL uses {nics}, unlike most hosts of the job."
  zh: "{device}：NCCL 使用了 {nics}，与作业的多数主机不同。"
nics-few:
  en: "{device}: NCCL found {count:n} {count|NIC|NICs} for {rails:n} rails. Check NCCL_IB_HCA."
  zh: "{device}：共有 {rails:n} 条轨道，但 NCCL 只找到 {count:n} 块网卡。请检查 NCCL_IB_HCA。"
sends-point:
  en: "{end}: {sends:n} sends between it and {count:n} other NICs got no answer ({others})."
  zh: "{end}：它与另外 {count:n} 块网卡之间的 {sends:n} 次发送没有应答（{others}）。"
sends-unsettled:
  en: "{sends:n} {sends|send|sends} got no answer: {pairs}. No single NIC stands out, so check both ends and the switches between them."
  zh: "{sends:n} 次发送没有应答：{pairs}。无法归因于某一块网卡，请检查两端及其间的交换机。"
sends-status:
  en: "{from}: a transfer with {to} ended with RDMA status {status}, which does not point to the network."
  zh: "{from}：与 {to} 的传输以 RDMA 状态 {status} 结束，该状态并不指向网络。"
no-connection:
  en: "{from} could not open a connection to {to}. The process there may have ended."
  zh: "{from} 无法连接到 {to}。对端进程可能已退出。"
retransmits:
  en: "{port}: {rate:n} RDMA {rate|retransmit|retransmits} a second, where the job's median NIC has {median:n}."
  zh: "{port}：每秒 {rate:n} 次 RDMA 重传，作业网卡的中位数为 {median:n}。"
retransmits-all:
  en: "The job's median NIC has {median:n} RDMA {median|retransmit|retransmits} a second, so the network loses packets."
  zh: "作业网卡的 RDMA 重传中位数为每秒 {median:n} 次，说明网络在丢包。"
uplink-hot:
  en: "{port}: sent {gbps} Gbit/s, where the switch's other uplinks sent {others} on average. Check its load balancing."
  zh: "{port}：发送 {gbps} Gbit/s，而该交换机其他上联平均为 {others}。请检查负载分担。"
uplink-idle:
  en: "{port}: it is up but idle, while the switch's median uplink sent {gbps} Gbit/s. Check its routes."
  zh: "{port}：链路正常但空闲，而该交换机上联的中位数为 {gbps} Gbit/s。请检查其路由。"
one-speed:
  en: All links on the paths are {speed}. Where no speed was read, the plan's is used.
  zh: 路径上各链路的速率均为 {speed}（未读取到的按规划值）。
narrowest:
  en: The slowest link is {port}, at {speed}.
  zh: 速率最低的链路是 {port}，为 {speed}。
allowed:
  en: With {nics:n} {nics|NIC|NICs} of {speed} in each host, the job can reach a bus bandwidth of {gbytes} GB/s.
  zh: 每台主机 {nics:n} 块 {speed} 网卡，作业的总线带宽最高可达 {gbytes} GB/s。
oversubscribed:
  en: "The uplinks of {leaf} carry {percent}% of what the job's NICs below it can send, which limits all-to-all traffic."
  zh: "{leaf} 的上联只能承载其下作业网卡发送能力的 {percent}%，这会限制 all-to-all 流量。"
measured:
  en: "nccl-tests measured {gbytes} GB/s on {hosts:n} hosts: {percent}% of the {allowed} GB/s that the network allows."
  zh: "nccl-tests 在 {hosts:n} 台主机上测得 {gbytes} GB/s，为网络允许的 {allowed} GB/s 的 {percent}%。"
measured-only:
  en: "nccl-tests measured {gbytes} GB/s on {hosts:n} hosts. To be judged, it needs known link speeds and an all-reduce of 128 MiB or more."
  zh: "nccl-tests 在 {hosts:n} 台主机上测得 {gbytes} GB/s。要作判定，需要已知链路速率及 128 MiB 以上的 all-reduce。"
better:
  en: The job spans {groups:n} groups of leaves, but would fit in {needed:n}. If possible, use {added} instead of {removed}.
  zh: 作业跨越 {groups:n} 组 Leaf，其实 {needed:n} 组即可容纳：若空闲，可用 {added} 替换 {removed}。
legend:
  en: "A thick orange line is a suspect cable, and a dotted one was not verified. One line stands for all such cables between two boxes."
  zh: "橙色粗线为可疑线缆，点线为未核验的线缆。一条线代表两个方框之间所有同类线缆。"
and-more:
  en: "and {count:n} more"
  zh: "及另外 {count:n} 台"
marked:
  en: "suspect {numbers}"
  zh: "可疑项 {numbers}"
heading:
  en: "{layer}: {state}"
  zh: "{layer}：{state}"
page-title:
  en: Diagnosis of a slow job
  zh: 作业诊断报告
not-given:
  en: The devices did not give these counters.
  zh: 设备未提供这些计数器。
