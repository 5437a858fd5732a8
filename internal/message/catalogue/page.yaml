more:
  en: "Show more ({count:n} left)"
  zh: "显示更多（还有 {count:n} 项）"
and-more:
  en: "… and {count:n} more"
  zh: "……另有 {count:n} 项"
ok:
  en: "right"
  zh: "正确"
seen:
  en: "seen"
  zh: "已发现"
to-do:
  en: "to do"
  zh: "待布放"
pending:
  en: "pending"
  zh: "待安装"
unverified:
  en: "unverified"
  zh: "未核实"
unplanned:
  en: "unplanned"
  zh: "规划外"
degraded:
  en: "degraded"
  zh: "劣化"
down:
  en: "down"
  zh: "不通"
miswired:
  en: "miswired"
  zh: "错接"
rack:
  en: "Rack {rack}"
  zh: "机柜 {rack}"
no-rack:
  en: "Rack not known"
  zh: "机柜未知"
all-devices:
  en: "All devices"
  zh: "全部设备"
jobs:
  en: "Jobs"
  zh: "任务"
job-count:
  en: "{count:n} {count|job|jobs}"
  zh: "{count:n} 项任务"
no-jobs:
  en: "There are no jobs."
  zh: "没有整改任务。"
jobs-elsewhere:
  en: "Jobs at the far end of these cables"
  zh: "线缆对端的任务"
errors:
  en: "Errors"
  zh: "错误"
warnings:
  en: "Warnings"
  zh: "警告"
notes:
  en: "Notes"
  zh: "提示"
findings:
  en: "Other findings"
  zh: "其他问题"
found-on:
  en: "now goes to {port}"
  zh: "实际接到 {port}"
planned:
  en: "Planned"
  zh: "规划"
expected:
  en: "Expected"
  zh: "应为"
found:
  en: "Found"
  zh: "实际"
free:
  en: "free"
  zh: "空闲"
stale:
  en: "stale: not answering"
  zh: "数据过期：无应答"
silent:
  en: "did not answer"
  zh: "无应答"
not-read:
  en: "not read"
  zh: "未读取"
not-checked:
  en: "Not checked"
  zh: "未检查项"
waivers:
  en: "Waivers"
  zh: "豁免项"
coverage:
  en: "Coverage"
  zh: "检查覆盖率"
checked:
  en: "{checked:n} of {of:n}"
  zh: "{checked:n} / {of:n}"
limits:
  en: "Limits used"
  zh: "采用的限值"
inputs:
  en: "Input files and their SHA-256"
  zh: "输入文件及其 SHA-256"
count-right:
  en: "{count:n} right"
  zh: "{count:n} 正确"
count-seen:
  en: "{count:n} seen"
  zh: "{count:n} 已发现"
count-wrong:
  en: "{count:n} wrong"
  zh: "{count:n} 有误"
count-to-do:
  en: "{count:n} to do"
  zh: "{count:n} 待布放"
count-unverified:
  en: "{count:n} unverified"
  zh: "{count:n} 未核实"
count-silent:
  en: "{count:n} not answering"
  zh: "{count:n} 台无应答"
racks-with-jobs:
  en: "Racks with jobs"
  zh: "有任务的机柜"
all-racks:
  en: "All racks"
  zh: "全部机柜"
matrix-key:
  en: "A row is a host and a column is a rail. A number is the wrong rail that the cable reaches."
  zh: "每行一台服务器，每列一条轨道。格中的数字是线缆实际错接到的轨道。"
blocks-not-right:
  en: "Hosts to look at"
  zh: "需要关注的服务器"
blocks-right:
  en: "Hosts with every rail right"
  zh: "各轨道均正确的服务器"
done-by:
  en: "Done by ______________________     Date ______________"
  zh: "施工人 ______________________     日期 ______________"
no-match:
  en: "Nothing matches \"{query}\"."
  zh: "没有与“{query}”匹配的内容。"
next-cables:
  en: "Next cables to run"
  zh: "接下来要布放的线缆"
faceplates:
  en: "Faceplates"
  zh: "设备面板"
cables:
  en: "Cables"
  zh: "线缆"
devices:
  en: "Devices"
  zh: "设备"
kind:
  en: "Cable"
  zh: "线缆规格"
rail:
  en: "Rail"
  zh: "轨道"
plan-row:
  en: "Plan row"
  zh: "规划表行号"
seen-from:
  en: "Seen from"
  zh: "依据来源"
neither-end:
  en: "neither end"
  zh: "两端均无数据"
find:
  en: "Label, port or job"
  zh: "标签、设备、端口或任务号"
summary:
  en: "Summary"
  zh: "概览"
racks:
  en: "Racks"
  zh: "机柜"
rails:
  en: "Rails"
  zh: "轨道"
graph:
  en: "Graph"
  zh: "拓扑"
basis:
  en: "Inputs"
  zh: "依据"
print:
  en: "Print"
  zh: "打印"
seconds-ago:
  en: "{count} s ago"
  zh: "{count} 秒前"
minutes-ago:
  en: "{count} min ago"
  zh: "{count} 分钟前"
hours-ago:
  en: "{count} h ago"
  zh: "{count} 小时前"
alarm:
  en: "was right"
  zh: "原本正确"
alarms:
  en: "{count:n} {count|cable that was right has|cables that were right have} broken"
  zh: "{count:n} 根原本正确的线缆出现故障"
recheck:
  en: "Recheck now"
  zh: "立即复查"
recheck-failed:
  en: "The recheck failed: {cause}"
  zh: "复查失败：{cause}"
rechecked:
  en: "Read again"
  zh: "已重新读取"
no-reply:
  en: "The server did not reply."
  zh: "服务端没有回应。"
link-revoked:
  en: "This link no longer works, and the page is out of date. Ask for the new link or QR code."
  zh: "此链接已失效，页面内容已过期。请索取新的链接或二维码。"
for-the-operator:
  en: "For the person who runs the board"
  zh: "供看板管理员查看"
rechecking:
  en: "Reading…"
  zh: "正在读取…"
do-it:
  en: "Do it in the simulator"
  zh: "在模拟器中完成"
lost:
  en: "The server was last heard {age}. This page is out of date; reconnecting…"
  zh: "与服务端的连接已中断（最后联系：{age}）。页面内容已过期，正在重连…"
broken:
  en: "Right before, broken now"
  zh: "原本正确、现已故障"
timeline:
  en: "Timeline"
  zh: "变化时间线"
no-changes:
  en: "Nothing has changed yet."
  zh: "暂无变化。"
changes:
  en: "Changes"
  zh: "变化"
files:
  en: "Files"
  zh: "文件"
downloads:
  en: "Download, as of now"
  zh: "下载当前结果"
workbook:
  en: "Workbook"
  zh: "工作簿"
snapshot:
  en: "Snapshot"
  zh: "快照"
saved-page:
  en: "The report as one page, to keep"
  zh: "离线页面"
pull-it:
  en: "Pull it out in the simulator"
  zh: "在模拟器中拔出"
cables-right:
  en: "{ok:n} of {planned:n} {planned|cable|cables} right"
  zh: "{planned:n} 根线缆中 {ok:n} 根正确"
job:
  en: "job"
  zh: "任务"
label:
  en: "Label"
  zh: "标签"
cable:
  en: "Cable"
  zh: "线缆"
now-in:
  en: "Now in"
  zh: "当前端口"
move-to:
  en: "Move to"
  zh: "移到"
job-clears:
  en: What this job fixes
  zh: "此任务解决的问题"
job-gone:
  en: "This job is not on the list now."
  zh: "此任务已不在任务列表中。"
nothing:
  en: "nothing"
  zh: "无"
no-exact-match:
  en: "Nothing is named exactly \"{query}\". These only contain it."
  zh: "没有与“{query}”完全一致的内容，以下结果只是包含它。"
zoom-in:
  en: "Zoom in"
  zh: "放大"
zoom-out:
  en: "Zoom out"
  zh: "缩小"
whole-picture:
  en: "Whole picture"
  zh: "显示全图"
drawing:
  en: "Drawing…"
  zh: "正在绘制…"
graph-key:
  en: "Click a marked box or the line of a fault to open its jobs."
  zh: "点击带标记的方框或故障连线，可打开对应的任务。"
tree:
  en: "Inside {host}: its PCIe tree"
  zh: "{host} 内部的 PCIe 树"
more-trees:
  en: "{count:n} more {count|host has|hosts have} a fault inside; draw one with --only device=NAME."
  zh: "另有 {count:n} 台服务器存在内部故障；可用 --only device=名称 单独绘制。"
not-in-matrix:
  en: "{count:n} more {count|cable has|cables have} a fault and no cell here, such as those between switches. See the list below."
  zh: "另有 {count:n} 根故障线缆不在矩阵中（如交换机之间的线缆），见下方列表。"
other-faulty-cables:
  en: "Faulty cables outside the matrix"
  zh: "矩阵之外的故障线缆"
rest-not-checked:
  en: "The rest is not in scope, and was not checked."
  zh: "其余部分不在检查范围内，未经检查。"
has-warning:
  en: "has a warning"
  zh: "有警告"
leaf:
  en: "leaf"
  zh: Leaf 交换机
spine:
  en: "spine"
  zh: Spine 交换机
core:
  en: "core"
  zh: Core 交换机
host:
  en: "host"
  zh: "服务器"
has-fault:
  en: "has a fault"
  zh: "有故障"
out-of-scope:
  en: "not in scope"
  zh: "不在检查范围内"
partly-out-of-scope:
  en: "partly out of scope"
  zh: "部分不在检查范围内"
blocks-cut-by-scope:
  en: "Hosts that are partly out of scope"
  zh: "部分不在检查范围内的服务器"
period:
  en: "{from} to {to}"
  zh: "{from} 至 {to}"
new-faults:
  en: "New faults with no job"
  zh: "没有对应任务的新故障"
fixed:
  en: "Repairs"
  zh: "已修复的故障"
still-open:
  en: "Still open"
  zh: "仍未解决"
forecasts:
  en: "Heading for a limit"
  zh: "趋近限值的链路"
trends:
  en: "Trends of other faulty cables"
  zh: "其他故障线缆的趋势"
new-job:
  en: "New"
  zh: "新增"
old-job:
  en: Still open
  zh: "遗留"
traffic:
  en: "Traffic"
  zh: "打流"
