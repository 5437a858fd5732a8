oversubscribed:
  en: "{device} is oversubscribed {ratio}, planned {planned}, with {up:n} of {of:n} uplinks working."
  zh: "{device} 的收敛比为 {ratio}，规划为 {planned}；{of:n} 条上行链路中 {up:n} 条可用。"
by-links:
  en: Links were counted, since speeds are unknown.
  zh: 速率未知，按链路数计算。
planned-speeds:
  en: "That is {down} down and {up} up, at the plan's speed for {count:n} {count|link|links} where none was read."
  zh: "下行 {down}，上行 {up}；其中 {count:n} 条链路未读到速率，按规划速率计算。"
read-speeds:
  en: "That is {down} down and {up} up."
  zh: "下行 {down}，上行 {up}。"
asymmetry:
  en: "{device} has its uplinks spread unevenly, with fewer than planned to {spines}."
  zh: "{device} 的上行链路分布不均，到 {spines} 的链路少于规划。"
unlike-peers:
  en: "{device} has its uplinks spread unevenly, with fewer than its peers to {spines}."
  zh: "{device} 的上行链路分布不均，到 {spines} 的链路少于同层其他交换机。"
join-networks-joined:
  en: "The cable from {a} to {z} joins the networks {own} and {other}, which the plan keeps apart."
  zh: "{a} 至 {z} 的线缆把规划中相互隔离的网络 {own} 和 {other} 连在了一起。"
join-planes-joined:
  en: "The cable from {a} to {z} joins the planes {own} and {other}, which the plan keeps apart."
  zh: "{a} 至 {z} 的线缆把规划中相互隔离的平面 {own} 和 {other} 连在了一起。"
island:
  en: "{devices} {count|is|are} cut off from {other} and the rest of the fabric."
  zh: "{devices}（共 {count:n} 台）与 {other} 及网络其余部分断开，形成孤岛。"
planned-cross-rail:
  en: "{port} is cabled as planned, but it is rail {rail} and {leaf} serves rail {other}. Check the plan."
  zh: "{port} 已按规划连接，但它属于轨道 {rail}，而 {leaf} 承载的是轨道 {other}。请核对规划。"
planned-units:
  en: "{port} is cabled as planned, but reaches unit {own} while {first} reaches unit {other}. Check the plan."
  zh: "{port} 已按规划连接，但它连到单元 {own}，而 {first} 连到单元 {other}。请核对规划。"
cross-rail:
  en: "{port} is connected to {leaf}, but {agree:n} of the {hosts:n} hosts on that leaf use {adapter}."
  zh: "{port} 连到 {leaf}，而该交换机上 {hosts:n} 台主机中有 {agree:n} 台使用的是 {adapter}。"
check-rails:
  en: rail alignment
  zh: 轨道对齐
check-uplinks:
  en: spread of uplinks
  zh: 上行链路分布
