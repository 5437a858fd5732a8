# Each NIC has two 200G ports, on two leaves in two planes.
format: railcheck-spec/1
hosts: 128
rails: 8
radix: 96
compute:
  dual_homed: true
  planes: 2
  speed: 200G
  uplink_speed: 400G
  names:
    leaf: su{unit}-rail{rail}-leaf{side}
    spine: plane{plane}-spine{index}
