# Eight separate two-tier fat trees, with one NIC of each host on each.
format: railcheck-spec/1
hosts: 128
rails: 8
radix: 64
compute:
  planes: 8
  names:
    leaf: plane{plane}-leaf{unit}
    spine: plane{plane}-spine{index}
