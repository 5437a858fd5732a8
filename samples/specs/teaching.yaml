# A teaching cluster: 8 hosts of 8 accelerators on three networks. Each leaf has 8 x 200G down and 4 x 200G up.
format: railcheck-spec/1
hosts: 8
rails: 4
radix: 32
host_height: 4
compute:
  speed: 200G
  hosts_per_unit: 8
  oversubscription: 2
  spines: 2
storage:
  speed: 100G
management:
  speed: 25G
