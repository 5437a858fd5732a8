
serve() {
  tell ready yes
}

# Each NPU has a port of its own, so the choice of NPU is the choice of port.
send() {
  broadcast "HCCL_TEST_USE_DEVS=$a_gpu" "HCCL_TEST_USE_DEVS=$z_gpu" broadcast_test -p 1 -d fp32
}

reached_network() {
  grep -Eq 'minbytes|hccl interface return err' "$1" && ! grep -q 'acl interface return err' "$1"
}
