swap:
  en: "{place}: swap the cables in {a} and {b}."
  zh: "{place}：对调 {a} 和 {b} 上的线缆。"
move:
  en: "{place}: move the cable in {from} to {to}."
  zh: "{place}：把 {from} 上的线缆移到 {to}。"
rotate:
  en: "{place}: unplug these {count:n} cables, then plug them in again like this: {moves}."
  zh: "{place}：先拔下这 {count:n} 个插头，再依次换位：{moves}。"
shift:
  en: "{place}: shift {count:n} cables by one port, in this order: {moves}."
  zh: "{place}：按以下顺序把 {count:n} 根线缆各挪一个端口：{moves}。"
reverse:
  en: "{place}: {count:n} cables are in reverse order; swap {moves}."
  zh: "{place}：{count:n} 根线缆顺序接反，请对调 {moves}。"
legs:
  en: "{place}: the legs of the breakout from {plug} are out of order; move {moves}."
  zh: "{place}：来自 {plug} 的分支线缆各分支顺序有误，请移动 {moves}。"
swap-legs:
  en: "{place}: the legs of the breakout from {plug} are out of order; swap {moves}."
  zh: "{place}：来自 {plug} 的分支线缆各分支顺序有误，请对调 {moves}。"
swap-plugs:
  en: "{place}: swap the breakout plugs in {a} and {b}, each with all its legs."
  zh: "{place}：整体对调 {a} 和 {b} 上分支线缆的汇聚端插头。"
move-plugs:
  en: "{place}: move the breakout {count|plug, with all its|plugs, each with all its} legs: {moves}."
  zh: "{place}：整体移动 {count:n} 个分支线缆汇聚端插头：{moves}。"
steps:
  en: "{place}: {steps}."
  zh: "{place}：{steps}。"
step-move:
  en: "move the cable in {from} to {to}"
  zh: "把 {from} 上的线缆移到 {to}"
step-plug-in:
  en: "run a cable from {a} to {z}"
  zh: "在 {a} 与 {z} 之间接一根线缆"
step-take-out:
  en: "take out the cable in {port}, which leads to {far}"
  zh: "拔下 {port} 上通往 {far} 的线缆"
step-unknown:
  en: "take out the unknown cable in {port}"
  zh: "拔下 {port} 上去向不明的线缆"
step-loopback:
  en: "take the loopback out of {port}"
  zh: "取下 {port} 上的环回头或自环光纤"
then:
  en: "{first}; then {next}"
  zh: "{first}；然后{next}"
trace:
  en: "{place}: trace {count|this cable|these cables} by hand and connect as planned: {cables}."
  zh: "{place}：请人工查线，并按规划连接这 {count:n} 根线缆：{cables}。"
device-swap:
  en: "{place} and {others} are in each other's place, or have each other's names: exchange the names or the devices."
  zh: "{place} 与 {others} 的上架位置或名称互换了：请互换名称，或互换设备。"
stand-in:
  en: "{place}: {box} is where {planned} should be, or has the wrong name. Rename it, or put the right device there."
  zh: "{place}：{box} 占用了 {planned} 的位置或名称有误；请改名，或换上正确的设备。"
wrong-box:
  en: "{place}: correct its address or its name, so that it no longer answers as {answered}."
  zh: "{place}：请更正其地址或名称，使其不再以 {answered} 的名义应答。"
port-naming:
  en: "{place}: check the port naming on one host first. If its cables are in the right ports, add the aliases to the site file and move nothing."
  zh: "{place}：请先在一台主机上核对端口命名。若线缆位置符合规划本意，只需配置别名，无需动线。"
sentences:
  en: "{first} {next}"
  zh: "{first}{next}"
check-panels:
  en: "Check the plugs at the patch panels first, since the fault may be there."
  zh: "请先检查配线架上的插头，故障也可能在那里。"
path:
  en: "Planned path: {path}."
  zh: "规划路径：{path}。"
by-label:
  en: "By label: {labels}."
  zh: "按标签：{labels}。"
more-alike:
  en: "The same goes for {count:n} more {count|cable|cables}."
  zh: "另有 {count:n} 根线缆情况相同。"
