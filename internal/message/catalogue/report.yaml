verdict-pass:
  en: "PASS"
  zh: "通过"
verdict-fail:
  en: "FAIL"
  zh: "不通过"
verdict-incomplete:
  en: "INCOMPLETE"
  zh: "未查全"
cables-right:
  en: "{ok:n} of {planned:n} {planned|cable|cables} right"
  zh: "{planned:n} 根线缆中 {ok:n} 根正确"
devices-read:
  en: "{count:n} {count|device|devices} read"
  zh: "已读取 {count:n} 台设备"
count-miswired:
  en: "{count:n} miswired"
  zh: "{count:n} 根错接"
count-down:
  en: "{count:n} down"
  zh: "{count:n} 根不通"
count-degraded:
  en: "{count:n} degraded"
  zh: "{count:n} 根劣化"
count-unverified:
  en: "{count:n} unverified"
  zh: "{count:n} 根未核实"
count-pending:
  en: "{count:n} pending"
  zh: "{count:n} 根待安装"
count-unplanned:
  en: "{count:n} unplanned"
  zh: "{count:n} 根规划外"
count-errors:
  en: "{count:n} {count|error|errors}"
  zh: "{count:n} 项错误"
count-warnings:
  en: "{count:n} {count|warning|warnings}"
  zh: "{count:n} 项警告"
covers:
  en: "Covers: {what}"
  zh: "检查范围：{what}"
covers-unread:
  en: "Covers: {what}. Not read: {unread}; --all names them."
  zh: "检查范围：{what}。未读取：{unread}；详见 --all。"
seen-by-mac-table:
  en: "{count:n} {count|cable was|cables were} seen by MAC table, not by LLDP"
  zh: "{count:n} 根线缆依据 MAC 表判断，而非 LLDP"
seen-by-serial:
  en: "{count:n} {count|cable was|cables were} seen by serial number, not by LLDP"
  zh: "{count:n} 根线缆依据序列号判断，而非 LLDP"
scope:
  en: "Only: {selectors}"
  zh: "仅限：{selectors}"
rack:
  en: "Rack {rack}"
  zh: "机柜 {rack}"
no-rack:
  en: "Rack not known"
  zh: "机柜未知"
jobs:
  en: "Jobs"
  zh: "整改任务"
more-jobs:
  en: "… and {count:n} more {count|job|jobs}"
  zh: "……另有 {count:n} 项任务"
more-alike:
  en: "… and {count:n} more like these"
  zh: "……另有 {count:n} 项同类"
shortened:
  en: "For the whole list add --out DIR or --format json, or narrow the run with --only."
  zh: "如需完整清单，请加 --out DIR 或 --format json，或用 --only 缩小范围。"
findings-error:
  en: "Errors"
  zh: "错误"
findings-warning:
  en: "Warnings"
  zh: "警告"
findings-info:
  en: "Notes"
  zh: "提示"
not-checked:
  en: "Not checked"
  zh: "未检查项"
waivers:
  en: "Waivers"
  zh: "豁免项"
waiver-applied:
  en: "{id}: accepted ({reason})"
  zh: "{id}：已豁免（{reason}）"
waiver-until:
  en: "{id}: accepted until {date} ({reason})"
  zh: "{id}：豁免至 {date}（{reason}）"
waiver-expired:
  en: "{id}: the waiver expired on {date} ({reason})"
  zh: "{id}：豁免已于 {date} 到期（{reason}）"
waiver-unused:
  en: "{id}: no finding of this run has this id ({reason})"
  zh: "{id}：本次运行没有此 ID 的问题（{reason}）"
for-network:
  en: "For the network team"
  zh: "由网络团队处理"
after-job:
  en: "After job {number}"
  zh: "须在任务 {number} 之后"
labels:
  en: "{count|Label|Labels} {labels}"
  zh: "标签 {labels}{count||}"
plan-rows:
  en: "Plan {count|row|rows} {rows}"
  zh: "规划表第 {rows} 行{count||}"
sheet-rows:
  en: "Sheet \"{sheet}\", {count|row|rows} {rows}"
  zh: "工作表“{sheet}”第 {rows} 行{count||}"
plan-places:
  en: "Plan: {places}"
  zh: "规划表：{places}"
unknown-format:
  en: "the format \"{format}\" is not known; the formats are {known}"
  zh: "不支持“{format}”格式；可用的格式有 {known}"
more-checks:
  en: "{count:n} more checks"
  zh: 另外 {count:n} 项
covers-more:
  en: "Covers: {what}; --all names them."
  zh: 检查范围：{what}；详见 --all。
