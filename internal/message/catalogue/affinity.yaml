help:
  en: |-
    Print how far each GPU is from each NIC

    It reads snapshots, and the output of nvidia-smi, lspci, hwloc, NCCL, rocm-smi and npu-smi. To find faults, use audit.
  zh: "显示每个 GPU 到每块网卡的距离\n\n可读取 nvidia-smi、lspci、hwloc、NCCL、rocm-smi、npu-smi 的输出及快照。本命令不作判定，判定请用 audit。"
host:
  en: "{host}: {gpus} {gpus|GPU|GPUs}, {nics} {nics|NIC|NICs}"
  zh: "{host}：{gpus} 个 GPU，{nics} 块网卡"
none:
  en: "The evidence lists no GPU and no RDMA NIC."
  zh: "证据中没有 GPU，也没有 RDMA 网卡。"
legend-near:
  en: "PIX one PCIe switch · PXB several switches · * the GPU's nearest · ? unknown"
  zh: "PIX 同一 PCIe 交换芯片 · PXB 多级交换芯片 · * 离该 GPU 最近 · ? 未知"
legend-far:
  en: "PHB one root complex · NODE one NUMA node · SYS between NUMA nodes"
  zh: "PHB 同一根复合体 · NODE 同一 NUMA 节点 · SYS 跨 NUMA 节点"
own-ports:
  en: "Each accelerator has its own network port, and needs no NIC."
  zh: "每张加速卡自带网口，无需网卡。"
flat:
  en: "The PCIe tree is flat, as in a virtual machine, so these distances tell nothing."
  zh: "PCIe 树是扁平的（常见于虚拟机），以下距离没有参考意义。"
cpu-attached:
  en: In this model the NICs are attached directly to the CPU, so NODE and even SYS may be right.
  zh: "此机型的网卡按设计直连 CPU，NODE 甚至 SYS 都可能是正常的。"
port:
  en: "port"
  zh: "端口"
address:
  en: "address"
  zh: "地址"
