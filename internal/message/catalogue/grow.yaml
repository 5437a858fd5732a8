diff-help:
  en: |
    List the work between two revisions of a plan

    It writes CSV: a row for each cable to remove, move or add, in the plan's columns.
    The exit code is 1 if there is any work, else 3 if a row of a plan was refused, else 0.
  zh: |
    列出两版规划之间的施工量

    输出为 CSV：每根需要拆除、改接或新增的线缆一行，沿用规划的各列。
    有施工量时退出码为 1；否则，有规划行被拒绝时为 3；其余为 0。
flag-output:
  en: "write the CSV to this `file`"
  zh: "把 CSV 写入该`文件`"
flag-extend:
  en: "grow this `plan`, and keep its names, racks, ports and labels; exits 1 if live cables would have to move"
  zh: "在该`规划`上扩容，保留其名称、机柜、端口和标签；须改接在用线缆时退出码为 1"
work:
  en: "{add:n} {add|cable|cables} to add, {move:n} to move, {remove:n} to remove"
  zh: "新增 {add:n} 根线缆，改接 {move:n} 根，拆除 {remove:n} 根"
diff-not-whole:
  en: "a refused row is missing from its plan, so its cable may be listed wrongly, or not at all"
  zh: "被拒绝的行不在规划中，其线缆可能被误列或漏列"
relabelled:
  en: "{count:n} {count|cable stays|cables stay} in place with another label; the first was {old} and is {new}"
  zh: "{count:n} 根线缆位置不变但标签改变；第一根原为 {old}，现为 {new}"
respecified:
  en: "{count:n} {count|cable stays|cables stay} in place with another speed, media or length; the first is at {device} {port}"
  zh: "{count:n} 根线缆位置不变但速率、介质或长度改变；第一根位于 {device} {port}"
relocated:
  en: "{count:n} {count|device has|devices have} another room, rack or U; the first is {device}"
  zh: "{count:n} 台设备的机房、机柜或 U 位改变；第一台是 {device}"
must-move:
  en: '{count:n} live {count|cable|cables} would have to be moved or removed, because the switches have no room for the new ones; the first is at {device} {port}. Jobs on those links will be disturbed. "railcheck plan diff" lists the work'
  zh: "现有布线下交换机容纳不了新增的线缆，须改接或拆除 {count:n} 根在用线缆；第一根位于 {device} {port}。这些链路上的作业会受影响。可用“railcheck plan diff”列出施工量"
all-stay:
  en: "{add:n} {add|cable|cables} to add; every live cable stays where it is"
  zh: "新增 {add:n} 根线缆；在用线缆全部保持原位"
not-whole:
  en: rows of the plan to extend were refused, and their cables would be lost; correct those rows first
  zh: "待扩容的规划中有行被拒绝，其线缆会丢失；请先修正这些行"
no-old-hosts:
  en: "no host in the plan to extend has a port named {port}; give the spec or the --preset that made that plan"
  zh: "待扩容的规划中没有主机带有名为 {port} 的端口；请提供生成该规划时所用的规格文件或 --preset"
fewer:
  en: "the plan to extend has {old:n} machines of the {network} network, and only {new:n} were asked for; give the number after the growth"
  zh: "待扩容的规划在 {network} 网络中有 {old:n} 台机器，而要求的只有 {new:n} 台；请给出扩容后的总数"
no-free-port:
  en: "{device} has no free port for a new cable; give the spec that made the plan to extend, or free a port there"
  zh: "{device} 没有空闲端口可接新线缆；请提供生成待扩容规划时所用的规格文件，或在该规划中腾出端口"
