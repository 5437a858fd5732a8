# No rails: two hosts share the switch at the top of their rack. Pods have full bisection inside, and 7:1 between them.
format: railcheck-spec/1
hosts: 112
rails: 8
radix: 32
compute:
  design: top-of-rack
  hosts_per_unit: 2
  units_per_pod: 28
  spine_oversubscription: 7
  names:
    leaf: "{rack}-tor"
