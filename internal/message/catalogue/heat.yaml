title:
  en: "Traffic tests"
  zh: "打流测试"
caption:
  en: "Rows send and columns receive, in rack order. Each cell shows its worst test, in {unit}. An empty cell had no test."
  zh: "行为发送端，列为接收端，按机柜顺序排列。每格显示其中最差的一次测试，单位为 {unit}。空格表示未测试。"
level-fast:
  en: "fast"
  zh: "达标"
level-slow:
  en: "slow"
  zh: "偏慢"
level-very-slow:
  en: "below two thirds of the limit"
  zh: "低于限值的三分之二"
level-failed:
  en: "failed"
  zh: "失败"
level-shared:
  en: "shared a link"
  zh: "与其他测试共用链路"
level-unjudged:
  en: "not judged"
  zh: "未判定"
path:
  en: "Kind of path"
  zh: "路径类型"
tests:
  en: "Tests"
  zh: "测试数"
slow-tests:
  en: "Slow"
  zh: "偏慢"
failed-tests:
  en: "Failed"
  zh: "失败"
median:
  en: "Median ({unit})"
  zh: "中位数（{unit}）"
p99:
  en: "P99 ({unit})"
  zh: "P99（{unit}）"
worst:
  en: "Worst ({unit})"
  zh: "最差（{unit}）"
cell:
  en: "{test} (the worst of {count:n})"
  zh: "{test}（{count:n} 次中最差）"
pairs:
  en: "Pairs"
  zh: "主机对"
not-fast:
  en: "Slow and failed tests"
  zh: "偏慢和失败的测试"
more-tests:
  en: "{count:n} more are in the workbook."
  zh: "另有 {count:n} 个见工作簿。"
untested:
  en: "Cables that tests did not cross in both directions"
  zh: "测试未双向经过的线缆"
sheet-paths:
  en: "Traffic"
  zh: "打流汇总"
sheet-map:
  en: "Heat map"
  zh: "热力图"
sheet-tests:
  en: "Traffic tests"
  zh: "打流测试"
sheet-untested:
  en: "Untested cables"
  zh: "未测线缆"
sheet-round:
  en: "Round"
  zh: "轮次"
sheet-sender:
  en: "Sender"
  zh: "发送端"
sheet-receiver:
  en: "Receiver"
  zh: "接收端"
sheet-judgement:
  en: "Result"
  zh: "结果"
sheet-least:
  en: "Limit (Gbit/s)"
  zh: "限值（Gbit/s）"
sheet-hops:
  en: "Hops"
  zh: "经过的节点"
sheet-file:
  en: "File"
  zh: "文件"
sheet-cable:
  en: "Cable"
  zh: "线缆"
sheet-end-a:
  en: "End A"
  zh: "A 端"
sheet-end-z:
  en: "End Z"
  zh: "Z 端"
flag-traffic-out:
  en: plant a slow link too, and write the results of simulated traffic tests to this CSV `file`
  zh: 另外预置一条慢速链路，并将模拟的打流测试结果写入此 CSV `文件`
planted-slow:
  en: "the cable in {device} {port} carries half its rate"
  zh: "{device} {port} 上的线缆只能达到一半速率"
