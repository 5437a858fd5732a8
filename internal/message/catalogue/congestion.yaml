priority:
  en: "priority {priority}"
  zh: "优先级 {priority}"
all-priorities:
  en: "all priorities"
  zh: "所有优先级"
pauses-received:
  en: "{port} received {count:n} PFC {count|pause|pauses} for {priority} {period}: number {rank} of the {ports:n} {ports|port|ports} whose pauses grew."
  zh: "{port} {period}收到 {count:n} 个 PFC 暂停帧（{priority}），在暂停帧增长的 {ports:n} 个端口中排第 {rank}。"
pauses-sent:
  en: "{port} sent {count:n} PFC {count|pause|pauses} for {priority} {period}: number {rank} of the {ports:n} {ports|port|ports} whose pauses grew."
  zh: "{port} {period}发出 {count:n} 个 PFC 暂停帧（{priority}），在暂停帧增长的 {ports:n} 个端口中排第 {rank}。"
lopsided:
  en: "{port} carried {percent}% of what the leaf's {uplinks} uplinks sent {period}. Check its load balancing."
  zh: "{period}该 Leaf 的 {uplinks} 条上联流量中有 {percent}% 集中在 {port}。请检查负载分担。"
rdma:
  en: "{device} had {count:n} {what} {period}: {rate} a second, where the median host had {median}."
  zh: "{device} {period}出现 {count:n} 个{what}：每秒 {rate} 个，主机中位数为 {median}。"
count-retransmits:
  en: "RDMA retransmits"
  zh: " RDMA 重传"
count-ecn-marked:
  en: "packets marked by ECN"
  zh: "带 ECN 标记的报文"
count-cnp-sent:
  en: "CNPs sent"
  zh: "发出的 CNP"
count-cnp-received:
  en: "CNPs received"
  zh: "收到的 CNP"
