unjoined:
  en: "{device}: {ports} could not be matched to a planned port, so its readings were not checked. Add the output of `ibdev2netdev -v` or `mst status -v`."
  zh: "{device}：无法确定 {ports} 对应规划中的哪个端口，读到的数据未被检查。请补充 `ibdev2netdev -v` 或 `mst status -v` 的输出。"
file-lost:
  en: "Evidence that may show a fault was not read: {cause}."
  zh: "部分证据未能读取，其中可能包含故障：{cause}。"
soak-devices:
  en: "The soak has only one of its two readings of {count:n} {count|device|devices}: {devices}. Run it again."
  zh: "浸泡测试中有 {count:n} 台设备只取得两次读数中的一次：{devices}。请重新执行。"
soak-cables:
  en: "The soak did not watch {count:n} {count|cable|cables}, such as the one in {port}: neither end gave its counters twice."
  zh: "浸泡测试未覆盖 {count:n} 根线缆（如 {port}）：两端均未提供两次计数器读数。"
