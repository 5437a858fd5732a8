# A RoCE fabric at 3:1: each leaf has 48 hosts and 16 uplinks.
format: railcheck-spec/1
hosts: 96
rails: 8
radix: 64
compute:
  speed: 400G
  oversubscription: 3
  mtu: 9000
  fec: rs544
  platform: eos
  names:
    switch_port: Ethernet{port}/1
