# Sixteen units of DGX B200 in a rail-optimized three-tier fat tree: 4,096 GPUs.
format: railcheck-spec/1
hosts: 512
preset: dgx-b200
compute:
  names:
    leaf: pod{pod}-su{unit:2}-leaf{index}
    spine: pod{pod}-spine{index:2}
racks:
  hosts: 2
