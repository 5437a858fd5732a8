plan:
  en: Reading the plan
  zh: 正在读取规划
files:
  en: Reading saved files
  zh: 正在读取已保存的文件
devices:
  en: Reading devices
  zh: 正在采集
dating:
  en: Finding the snapshots
  zh: 正在查找快照
comparing:
  en: Comparing snapshots
  zh: 正在比较快照
history:
  en: Reading the history
  zh: 正在读取历史记录
checking:
  en: Checking
  zh: 正在检查
merging:
  en: Merging the readings
  zh: 正在合并采集结果
generating:
  en: Making the plan
  zh: 正在生成规划
comparing-plans:
  en: Comparing the plans
  zh: 正在比较规划
scheduling:
  en: Choosing the tests
  zh: 正在安排测试
placing:
  en: Grouping the hosts
  zh: 正在对主机分组
reports:
  en: Writing the reports
  zh: 正在写入报告
file:
  en: Writing {file}
  zh: 正在写入 {file}
output:
  en: Writing the output
  zh: 正在生成输出
labels:
  en: Laying out pages of labels
  zh: 正在排版标签页
