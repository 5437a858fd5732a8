
export CUDA_DEVICE_ORDER=PCI_BUS_ID

# RoCE's UDP source port is 49152 plus a small flow label. Older releases cannot set the label, so their flows are not traced.
takes_flow_label() {
  ib_write_bw --help 2>&1 | grep -q 'flow_label=<'
}

# choose NIC ADDRESS GPU sets the options that depend on the host.
choose() {
  rdma=$(rdma_of "$1" "$2") memory='' label=''
  [ "$gpu_memory" = no ] || memory=--use_cuda=$(gpu_of "$3" "$rdma")
  if grep -qs Ethernet "/sys/class/infiniband/${rdma%:*}/ports/${rdma##*:}/link_layer" && takes_flow_label; then
    label=--flow_label=$((1 + flow))
  fi
}

serve() {
  choose "$z_nic" "$z_address" "$z_gpu"
  set -- -d "${rdma%:*}" -i "${rdma##*:}" -F $label $extra
  listen server $port ib_write_bw -p $port -s 1048576 -D "$seconds" --report_gbits $memory "$@" || return
  [ "$latency" = no ] || listen latency-server $((port + 1)) ib_write_lat -p $((port + 1)) "$@"
  tell ready yes
}

prepare() {
  choose "$a_nic" "$a_address" "$a_gpu"
  [ -z "$label" ] || trace -U --sport=$((49153 + flow)) -p 4791
}

send() {
  choose "$a_nic" "$a_address" "$a_gpu"
  set -- -d "${rdma%:*}" -i "${rdma##*:}" -F $label $extra "$z_host"
  # Latency is measured first, while the links are idle.
  if [ "$latency" = yes ]; then
    run latency 10 ib_write_lat -p $((port + 1)) "$@"
    tell latency ""
    tell_file latency latency
  fi
  # Without stdbuf, a test that hangs and is ended would have printed nothing.
  measure stdbuf -oL ib_write_bw -p $port -s 1048576 -D "$seconds" --report_gbits $memory "$@"
}

reached_network() {
  grep -q 'remote address' "$1"
}
