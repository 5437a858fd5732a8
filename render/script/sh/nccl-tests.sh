
serve() {
  rdma=$(rdma_of "$z_nic" "$z_address")
  tell ready "$rdma,$(gpu_of "$z_gpu" "$rdma")"
}

send() {
  rdma=$(rdma_of "$a_nic" "$a_address")
  # NCCL must use the one NIC, and neither NVLink nor sockets.
  common="CUDA_DEVICE_ORDER=PCI_BUS_ID NCCL_NET=IB NCCL_P2P_DISABLE=1 NCCL_SHM_DISABLE=1 NCCL_MNNVL_ENABLE=0 NCCL_DEBUG=WARN"
  broadcast "$common NCCL_IB_HCA==$rdma CUDA_VISIBLE_DEVICES=$(gpu_of "$a_gpu" "$rdma")" \
    "$common NCCL_IB_HCA==${z_said%,*} CUDA_VISIBLE_DEVICES=${z_said##*,}" broadcast_perf -g 1
}

reached_network() {
  grep -q 'Rank .* Pid' "$1" && ! grep -Eq 'Test CUDA failure|invalid usage' "$1"
}
