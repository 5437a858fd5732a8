# Dragonfly+: five groups, each a two-tier fat tree, with the spines of every pair of groups joined.
format: railcheck-spec/1
hosts: 320
rails: 4
radix: 32
host_height: 4
compute:
  design: dragonfly+
  speed: HDR
  units_per_pod: 4
  names:
    leaf: group{pod}-leaf{n}
    spine: group{pod}-spine{index:2}
