# This part runs on the hosts. It answers with lines of a test's number, a kind and a text.

eval "$setup" >&2
jobs=

tell() {
  printf '%s\t%s\t%s\n' "$test" "$1" "$2"
}

tell_file() {
  [ ! -f "$folder/$test.$2" ] || awk -v prefix="$test\t$1\t" '{ print prefix $0 }' "$folder/$test.$2"
}

# each does a step of one test in the background. A sends to Z. What Z said when it was ready comes last.
each() {
  (
    exec >"$folder/$2.$1.told" 2>&1
    test=$2 port=$((first_port + $3)) flow=$(((seed + $4) % 11987)) crosses_spines=$5
    a_host=$6 a_nic=$7 a_address=$8 a_gpu=$9 z_host=${10} z_nic=${11} z_address=${12} z_gpu=${13} z_said=${14-}
    "$1"
  ) &
  jobs="$jobs $!"
}

# start NAME SECONDS COMMAND... starts a program, which ends after so long even if nobody stops it.
start() {
  file=$folder/$test.$1
  shift
  (
    exec >"$file" 2>&1 </dev/null
    timeout -k 2 "$@" &
    echo $! >"$file.pid"
    wait $!
    echo $? >"$file.status"
    rm -f "$file.pid"
  ) &
}

run() {
  start "$@"
  wait $!
}

is_listening() {
  cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | grep -q ":$(printf %04X "$1") 0*:0000 0A"
}

# listen NAME PORT COMMAND... starts a server and waits for it.
listen() {
  name=$1 own_port=$2 tries=0
  shift 2
  if is_listening "$own_port"; then
    tell problem "$z_host: $text_port_taken $own_port"
    return 1
  fi
  start "$name" "$server_limit" "$@"
  until is_listening "$own_port" || [ -s "$file.status" ] || [ $tries -ge 50 ]; do
    sleep 0.2
    tries=$((tries + 1))
  done
  if [ -s "$file.status" ] && [ "$(cat "$file.status")" != 0 ]; then
    tell problem "$z_host: $(tail -n 1 "$file")"
    return 1
  fi
}

# trace takes the options that give the probes the same protocol and ports as the flow.
trace() {
  [ -n "$traceroute" ] && [ "$crosses_spines" = yes ] && [ -n "$a_address" ] && [ -n "$z_address" ] || return 0
  run trace 8 $traceroute -n -q 1 -w 0.5 -m 6 -s "$a_address" "$@" "$z_address"
  tell_file trace trace
}

# measure runs the test itself. It does not wait for the common start if this host's clock is far off.
measure() {
  sleep "$(date +%s.%N | awk -v at="$start_at" -v most="$lead" '{ left = at - $1; print (left > 0 && left <= most ? left : 0) }')"
  run output "$limit" "$@"
  tell_file output output
  status=$(cat "$file.status")
  # A tool that could not start says nothing about the network.
  if [ "$status" = 0 ] || reached_network "$file"; then
    tell exit "$status"
  else
    tell problem "$a_host: $(grep '[a-z]' "$file" | tail -n 1)"
  fi
}

tell_server() {
  tell_file server server
}

interface_at() {
  ip -o address show 2>/dev/null | awk -v address="$1/" 'index($4, address) == 1 { print $2; exit }'
}

# rdma_of NIC ADDRESS prints the RDMA device and its port, such as mlx5_0:1.
rdma_of() {
  case $1 in *[:/][0-9]) echo "${1%??}:${1#"${1%?}"}" && return ;; esac
  for interface in "$1" "$(interface_at "$2")"; do
    for device in "/sys/class/net/$interface/device/infiniband/"*; do
      [ -d "$device" ] && echo "${device##*/}:$(($(cat "/sys/class/net/$interface/dev_port") + 1))" && return
    done
  done
  printf '%s:1\n' "$1"
}

# gpu_of PLANNED RDMA prints the planned GPU, or else the one nearest to the NIC on the PCIe tree.
gpu_of() {
  [ -z "$1" ] || { echo "$1" && return; }
  nvidia-smi --query-gpu=pci.bus_id --format=csv,noheader 2>/dev/null | tr A-F a-f | while read -r address; do
    readlink -f "/sys/bus/pci/devices/${address#????}"
  done | awk -F / -v nic="$(readlink -f "/sys/class/infiniband/${2%:*}/device")" '
    BEGIN { depth = split(nic, steps, "/") }
    { for (i = 1; i <= depth && $i == steps[i]; i++) continue }
    i > best { best = i; gpu = NR - 1 }
    END { print gpu + 0 }'
}

begin_prepare() {
  mkdir -m 700 "$folder" || exit
}

begin_send() {
  [ -n "$(find "$folder" -prune -type d -user "$(id -u)")" ] || exit
}

begin_stop() {
  begin_send
  for file in "$folder/"*.pid; do
    kill "$(cat "$file")"
  done 2>/dev/null
  tries=0
  while ls "$folder/"*.pid >/dev/null 2>&1 && [ $tries -lt 25 ]; do
    sleep 0.2
    tries=$((tries + 1))
  done
  trap 'rm -rf "$folder"' EXIT
}

end_step() {
  for job in $jobs; do wait "$job"; done
  cat "$folder/"*.told 2>/dev/null
  rm -f "$folder/"*.told
  echo "end of step"
}
