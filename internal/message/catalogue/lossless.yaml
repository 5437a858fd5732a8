break-trust-pcp:
  en: "{port} trusts PCP, so DSCP {dscp} never reaches priority {priority}."
  zh: "{port} 信任的是 PCP，因此 DSCP {dscp} 不会进入优先级 {priority}。"
break-trust-none:
  en: "{port} does not trust DSCP, so DSCP {dscp} never reaches priority {priority}."
  zh: "{port} 不信任 DSCP，因此 DSCP {dscp} 不会进入优先级 {priority}。"
break-priority:
  en: "{port} puts DSCP {dscp} in priority {number}; the site file says priority {priority}."
  zh: "{port} 把 DSCP {dscp} 映射到优先级 {number}，站点文件规定的是优先级 {priority}。"
break-pfc:
  en: "{port} has no PFC on priority {priority}, so DSCP {dscp} is lossy there."
  zh: "{port} 的优先级 {priority} 未开启 PFC，DSCP {dscp} 在此处会丢包。"
break-group:
  en: "{port} puts priority {priority} in buffer group {number}, which has no PFC, so DSCP {dscp} is lossy there."
  zh: "{port} 把优先级 {priority} 放入未开启 PFC 的缓存组 {number}，DSCP {dscp} 在此处会丢包。"
break-ecn:
  en: "{port} sends DSCP {dscp} through queue {number}, which does not mark with ECN."
  zh: "{port} 通过队列 {number} 发送 DSCP {dscp}，该队列不打 ECN 标记。"
break-dcqcn:
  en: "{port} has DCQCN off for priority {priority}, so ECN marks do not slow DSCP {dscp} down."
  zh: "{port} 的优先级 {priority} 未开启 DCQCN，ECN 标记无法让 DSCP {dscp} 降速。"
task-trust-pcp:
  en: "trust DSCP in place of PCP"
  zh: "把信任模式从 PCP 改为 DSCP"
task-trust-none:
  en: "trust DSCP"
  zh: "信任 DSCP"
task-priority:
  en: "map DSCP {dscp} to priority {priority}"
  zh: "把 DSCP {dscp} 映射到优先级 {priority}"
task-pfc:
  en: "turn PFC on for priority {priority}"
  zh: "为优先级 {priority} 开启 PFC"
task-group:
  en: "map priority {priority} to a buffer group that has PFC"
  zh: "把优先级 {priority} 映射到已开启 PFC 的缓存组"
task-ecn:
  en: "turn ECN on for queue {number}"
  zh: "为队列 {number} 开启 ECN"
task-dcqcn:
  en: "turn DCQCN on for priority {priority}"
  zh: "为优先级 {priority} 开启 DCQCN"
cure-find-drops:
  en: "find why the lossless queue drops: check that the far end obeys pauses, and that the buffer's headroom suits the cable's length"
  zh: "查明无损队列为何丢包：检查对端是否响应暂停帧，以及缓存 headroom 是否与线缆长度匹配"
cure-stop-storm:
  en: "find the NIC that keeps sending pauses, at this port or beyond it, and check its host"
  zh: "找出持续发送暂停帧的网卡（在该端口或其后方），并检查所在主机"
hall-job:
  en: "On {ports:n} ports of {count:n} devices: {task}."
  zh: "在 {count:n} 台设备的 {ports:n} 个端口上：{task}。"
more-ports:
  en: "The same goes for {count:n} more {count|port|ports} of {device}: {ports}."
  zh: "{device} 另有 {count:n} 个端口情况相同：{ports}。"
in-hall:
  en: "The same is true of {ports:n} ports of {count:n} devices: {devices}."
  zh: "共有 {count:n} 台设备的 {ports:n} 个端口如此：{devices}。"
maps-differ:
  en: "{port} puts DSCP {dscp} in priority {taken}, but {far} sends it in the lossless priority {sent}. No DSCP is lossless at both ends."
  zh: "{port} 把 DSCP {dscp} 映射到优先级 {taken}，而 {far} 用无损优先级 {sent} 发送它。没有任何 DSCP 在两端都是无损的。"
advice:
  en: Use the same settings at both ends. To learn which end is wrong, set roce in the site file.
  zh: "请统一两端的配置。在站点文件中写明 roce，即可判断哪一端有误。"
drops:
  en: "{port} dropped {count:n} {count|packet|packets} in {queue} {period}."
  zh: "{port} {period}在{queue}中丢弃了 {count:n} 个报文。"
storm-now:
  en: "{port} is in a pause storm in {queue}."
  zh: "{port} 的{queue}正处于暂停帧风暴中。"
storms:
  en: "{port} counted {count:n} pause storm {count|event|events} in {queue} {period}."
  zh: "{port} {period}在{queue}中记录到 {count:n} 次暂停帧风暴事件。"
of-priority:
  en: "the lossless priority {number}"
  zh: "无损优先级 {number} "
of-queue:
  en: "queue {number}"
  zh: "队列 {number} "
roce-queue:
  en: "its lossless queue"
  zh: "无损队列"
unread-trust:
  en: "Lossless RoCE: the trust mode was not read on {devices}."
  zh: "无损 RoCE：未读到 {devices} 的信任模式。"
unread-map:
  en: "Lossless RoCE: the DSCP map was not read on {devices}."
  zh: "无损 RoCE：未读到 {devices} 的 DSCP 映射。"
unread-pfc:
  en: "Lossless RoCE: the priorities with PFC were not read on {devices}."
  zh: "无损 RoCE：未读到 {devices} 开启 PFC 的优先级。"
unread-ecn:
  en: "Lossless RoCE: the queues that mark with ECN were not read on {devices}."
  zh: "无损 RoCE：未读到 {devices} 打 ECN 标记的队列。"
unread-dcqcn:
  en: "Lossless RoCE: whether the NICs react to ECN marks (DCQCN) was not read on {devices}."
  zh: "无损 RoCE：未读到 {devices} 的网卡是否响应 ECN 标记（DCQCN）。"
no-network:
  en: "The site file states roce for the network \"{network}\", but no cable is in a network of that name."
  zh: "站点文件为网络“{network}”规定了 roce，但没有线缆属于该网络。"
site-incomplete:
  en: "roce needs both dscp and priority, such as dscp 26 and priority 3"
  zh: "roce 必须同时给出 dscp 和 priority，例如 dscp 26、priority 3"
site-dscp:
  en: "roce: dscp {dscp} is not from 0 to 63; if it is a traffic class such as NCCL_IB_TC, divide it by 4"
  zh: "roce：dscp {dscp} 不在 0 到 63 之间；如果这是 NCCL_IB_TC 之类的流量类别，请除以 4"
site-priority:
  en: "roce: priority {priority} is not from 0 to 7"
  zh: "roce：priority {priority} 不在 0 到 7 之间"
site-twice:
  en: "roce is stated twice for the network \"{network}\"; give each entry its own network"
  zh: "网络“{network}”的 roce 写了两次；请为每一项写明各自的 network"
and-more:
  en: "{devices}, and {count:n} more"
  zh: "{devices}，另有 {count:n} 台"
not-stated:
  en: Acceptance requires lossless RoCE, but the site file has no roce for that network. Add one, with the dscp and the priority.
  zh: "验收要求某个网络为无损 RoCE，但站点文件未给出该网络的 roce。请写明其 dscp 和 priority。"
unread-all:
  en: "Lossless RoCE: no setting was read on {devices} (trust mode, DSCP map, PFC, ECN)."
  zh: "无损 RoCE：未读到 {devices} 的任何配置（信任模式、DSCP 映射、PFC、ECN）。"
