# Four units of DGX H100 in a rail-optimized two-tier fat tree: 1,024 GPUs at full bisection.
format: railcheck-spec/1
hosts: 128
preset: dgx-h100
host_name: dgx{n}
compute:
  speed: NDR
  names:
    leaf: su{unit}-rail{rail}-leaf
storage:
  nics: 2
  speed: NDR
  servers: 8
management:
  speed: 1G
  uplink_speed: 25G
  radix: 52
  hosts_per_unit: 48
  switches: true
  names:
    host_port: bmc
