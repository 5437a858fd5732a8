
serve() {
  listen server $port iperf3 --server --one-off --interval 0 --bind "$z_address" --port $port && tell ready yes
}

prepare() {
  # Linux picks the NIC by its routes, whatever the source address. A test of another NIC would clear the wrong cable.
  leaves_by=$(ip route get "$z_address" from "$a_address" 2>/dev/null | sed -n 's/.* dev \([^ ]*\).*/\1/p')
  if [ "${leaves_by:-lo}" != lo ] && [ "$leaves_by" != "$(interface_at "$a_address")" ]; then
    tell problem "$a_host $a_nic: $text_other_nic $leaves_by"
    return
  fi
  trace -T --sport=$((20000 + flow)) -p $port
}

send() {
  measure iperf3 --client "$z_address" --port $port --bind "$a_address" --cport $((20000 + flow)) \
    --time "$seconds" --interval 0 --connect-timeout 10000 --json $extra
}

reached_network() {
  grep -q '"start"' "$1" && ! grep -Eq 'already in use|Cannot assign|server is busy|Connection refused' "$1"
}
