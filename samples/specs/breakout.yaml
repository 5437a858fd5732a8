# Two planes of 800G switches. One cable splits each NIC into 2 x 400G, and each leaf cage takes two such legs.
format: railcheck-spec/1
hosts: 64
rails: 8
radix: 64
host_height: 10
compute:
  planes: 2
  dual_homed: true
  nic_breakout: true
  breakout: 2
  speed: 400G
  platform: cumulus
