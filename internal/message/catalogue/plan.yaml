at:
  en: "{place}: {cause}"
  zh: "{place}：{cause}"
no-cables:
  en: it holds no network cable
  zh: 其中没有任何网络线缆
unknown-format:
  en: 'a plan cannot be written as "{format}"; use csv, xlsx, yaml, json or dot'
  zh: "无法将规划写成“{format}”格式；请使用 csv、xlsx、yaml、json 或 dot"
no-cables-because:
  en: "it holds no network cable ({place}: {cause})"
  zh: "其中没有任何网络线缆（{place}：{cause}）"
empty:
  en: "the file is empty"
  zh: "文件为空"
too-large:
  en: "the file is larger than the limit of {limit:n} MiB"
  zh: "文件超过 {limit:n} MiB 的上限"
too-many-rows:
  en: "the plan has more than the limit of {limit:n} rows"
  zh: "规划超过 {limit:n} 行的上限"
old-workbook:
  en: "this is an old .xls workbook, or one with a password; open it in Excel and save it as .xlsx without a password"
  zh: "这是旧版 .xls 工作簿或已加密的工作簿；请用 Excel 打开并另存为不带密码的 .xlsx"
unknown-sheet:
  en: "the columns of the cables are not recognised; pass --columns '{flag}'. The headers found are {titles}"
  zh: "无法识别线缆所在的列；请加上 --columns '{flag}'。找到的表头有 {titles}"
column-twice:
  en: 'the column "{title}" occurs twice; say which to use, as in --columns ''a_port={title}#2'''
  zh: "列“{title}”出现了两次；请指明使用哪一列，例如 --columns 'a_port={title}#2'"
bad-columns:
  en: '--columns: "{item}" is not understood; give pairs such as a_device=From,a_port=Slot+Port, or header=3, sheet=NAME, fill=a_device, dates=month-first'
  zh: "--columns：无法理解“{item}”；请写成 a_device=From,a_port=Slot+Port 的形式，或 header=3、sheet=名称、fill=a_device、dates=month-first"
wrong-columns:
  en: "most ports are on several cables, so the columns are probably wrong; name them with --columns, as in a_port=Slot+Port. For one, {example}"
  zh: "大多数端口都连接了多根线缆，很可能是列识别有误；请用 --columns 指定，例如 a_port=Slot+Port。例如：{example}"
port-twice:
  en: "{port} is also on the cable at {other}"
  zh: "{port} 同时还连接着另一根线缆（{other}）"
rows-differ:
  en: "this cable is also at {other}, where its {field} is {first}, not {second}; {first} is used"
  zh: "该线缆也见于 {other}，那里的 {field} 是 {first} 而非 {second}；现按 {first} 处理"
device-differs:
  en: 'the {field} of {device} is "{second}" here and "{first}" earlier; "{first}" is used'
  zh: "{device} 的 {field} 在此处为“{second}”，在前面为“{first}”；现按“{first}”处理"
bad-value:
  en: '"{value}" in the column {column} is not understood; the cable is kept, and that value is not checked'
  zh: "无法理解 {column} 列中的“{value}”；线缆已保留，但不核对该值"
long-row:
  en: "the row has more cells than the header, so its values may be shifted; put quotes around a value that holds the separator"
  zh: "该行的单元格多于表头，各值可能已错位；含分隔符的值请加引号"
no-such-sheet:
  en: 'it has no sheet named "{name}"; its sheets are {sheets}'
  zh: "没有名为“{name}”的工作表；现有的工作表为 {sheets}"
edge-without-port:
  en: 'an end of this edge has no port; write it as "leaf01":"swp1"'
  zh: '这条边有一端没有端口；请写成 "leaf01":"swp1"'
incomplete:
  en: '{column} is empty; fill it in, or if a blank means "as above", pass --columns fill={column}'
  zh: "{column} 为空；请补全，若空白表示“同上”，请加上 --columns fill={column}"
bad-name:
  en: "{column} has several lines or more than {limit} bytes; give each cable a row of its own"
  zh: "{column} 含有多行内容或超过 {limit} 字节；请每根线缆单独一行"
long-range:
  en: 'the range in "{name}" has more than the limit of {limit:n} names'
  zh: "“{name}”中的范围超过 {limit:n} 个名称的上限"
uneven-range:
  en: 'the range in "{name}" has {count:n} {count|name|names}, and another in its row has {other:n}'
  zh: "“{name}”中的范围有 {count:n} 个名称，而同一行的另一个范围有 {other:n} 个"
open-range:
  en: 'a square bracket in "{name}" is not closed; write a range as swp[1-4]'
  zh: "“{name}”中的方括号没有闭合；范围请写成 swp[1-4]"
dashed-port:
  en: '"{name}" may be a run of ports, but the other end has one port; give each cable a row, or write a slot and a port with a slash'
  zh: "“{name}”可能是一组端口，而另一端只有一个端口；请每根线缆单独一行，若表示槽位和端口请用斜杠分隔"
ditto:
  en: '{column} says "as above" or the like, and there is no value above it; type the value'
  zh: "{column} 写的是“同上”之类，但上方没有对应的值；请填入实际值"
stray-quote:
  en: "a name has a quotation mark that is never closed; take it out of the cell"
  zh: "名称中有未闭合的引号；请将其删除"
quoted-rows:
  en: "a quotation mark in this row takes the rows below it into one cell, and they were not read; delete the mark"
  zh: "该行的引号把下面几行并入了同一个单元格，这些行未被读取；请删除该引号"
other-separator:
  en: "one cell seems to hold a whole row, pasted with another separator; put each value in its own column"
  zh: "某个单元格似乎包含了用其他分隔符粘贴的整行内容；请把各个值分别放入对应的列"
unknown-header:
  en: "another table seems to start here, and its headers are not recognised; give it the headers of the table above"
  zh: "此处似乎开始了另一张表，但无法识别其表头；请改用上一张表的表头"
above-header:
  en: a cable is listed above the header; move the header to the top
  zh: "表头上方有线缆行；请把表头移到最上方"
partly-struck:
  en: "{column} is struck through, and the rest of the row is not; strike the whole row, or type the new value"
  zh: "{column} 带有删除线，而该行其余部分没有；请给整行加删除线，或填入新值"
maybe-cancelled:
  en: '{column} says "{value}", and the cable is kept; if it is cancelled, start the cell with "cancelled"'
  zh: "{column} 写着“{value}”，线缆仍予保留；若已取消，请在该单元格开头写“取消”"
ignored-columns:
  en: "Ignored {count|column|columns}: {titles}. To check against one, name it with --columns."
  zh: "未使用的列：{titles}。如需据此核验，请用 --columns 指定。"
skip-cancelled:
  en: "cancelled or struck through"
  zh: "已取消或带删除线"
too-many-ranged:
  en: "the plan's ranges of names stand for more than the limit of {limit:n} links"
  zh: "规划中的名称范围展开后超过 {limit:n} 条链路的上限"
broken-cell:
  en: "{column} shows the error {value}; correct the formula"
  zh: "{column} 显示错误 {value}；请修正公式"
several-ports:
  en: '"{value}" lists several ports in no fixed order; give each leg a row of its own'
  zh: "“{value}”列出了多个端口且顺序不定；请每个分支单独一行"
date-ambiguous:
  en: 'port "{value}" was turned into a date by Excel and could be {first} or {second}; retype it as text, or pass --columns dates=month-first or dates=day-first'
  zh: "端口“{value}”被 Excel 转成了日期，可能是 {first} 或 {second}；请以文本格式重新输入，或加上 --columns dates=month-first 或 dates=day-first"
date:
  en: 'port "{value}" was turned into a date by Excel and cannot be restored; retype it as text'
  zh: "端口“{value}”被 Excel 转成了日期且无法还原；请以文本格式重新输入"
dot-unexpected:
  en: 'this is not valid DOT: "{text}" is not expected here'
  zh: "不是有效的 DOT：此处不应出现“{text}”"
bad-ibdm-line:
  en: 'the line is neither "TYPE NAME" nor "PORT -> TYPE NAME PORT"'
  zh: "该行既不是“TYPE NAME”，也不是“PORT -> TYPE NAME PORT”"
other-format:
  en: 'its format is "{found}", and this release reads plans of the format "{want}"'
  zh: "其格式为“{found}”，而本版本读取的规划格式为“{want}”"
bad-key-value:
  en: '"{value}" is not understood as {key}'
  zh: "无法将“{value}”理解为 {key}"
no-name:
  en: "the device has no name"
  zh: "设备没有名称"
one-end:
  en: '{device} {port} has no other end; fill it in, or type "spare" there if the port takes no cable'
  zh: "{device} {port} 缺少对端；请补全，若该端口不接线，请在对端填写“未使用”"
skip-later:
  en: "on hold, or reserved for later"
  zh: "暂缓或预留"
skip-secret:
  en: "a column of passwords, which railcheck neither uses nor copies"
  zh: "密码列，railcheck 既不使用也不复制"
skip-other-file:
  en: "a file in which no cables or devices were read; give it alone as the plan to see why"
  zh: "未从中读取线缆或设备的文件；单独把它作为规划传入即可看到原因"
skip-mirror:
  en: "the same cable is listed from its other end"
  zh: "同一根线缆已从另一端列出"
skip-duplicate:
  en: "the same cable is listed earlier"
  zh: "同一根线缆已在前面列出"
skip-comment:
  en: "a comment"
  zh: "注释行"
skip-no-cable:
  en: "a heading, total or note"
  zh: "标题、合计或备注行"
skip-no-peer:
  en: "a port with nothing at the other end"
  zh: "对端为空的端口"
skip-no-device:
  en: "a row of the device list that names no device"
  zh: "设备表中没有设备名称的行"
skip-no-mapping:
  en: "a row of the panel list that maps no front port to a rear port"
  zh: "配线架表中没有前后端口对应关系的行"
skip-power:
  en: "a power cord"
  zh: "电源线"
skip-console:
  en: "a console cable"
  zh: "串口线"
skip-outside:
  en: "the far end is not a device of the plan"
  zh: "对端不是规划中的设备"
skip-disabled:
  en: "disabled or decommissioned"
  zh: "已停用或已拆除"
skip-unplanned:
  en: "a cable that a report found outside the plan"
  zh: "报告中发现的规划外线缆"
skip-sub-interface:
  en: a sub-interface, which is not a cable
  zh: "子接口，不是线缆"
skip-through-panel:
  en: "part of a path through patch panels, which counts as one cable"
  zh: "经过配线架的路径的一段，整条路径计为一根线缆"
skip-ends-at-panel:
  en: it ends at a patch panel, and the plan does not say where it goes next
  zh: "止于配线架，规划未给出其后的走向"
skip-hidden-sheet:
  en: "a hidden sheet; to read it, pass --columns sheet=NAME"
  zh: "隐藏的工作表；如需读取，请加上 --columns sheet=名称"
skip-other-sheet:
  en: "a sheet in which no cables or devices were read"
  zh: "未从中读取线缆或设备的工作表"
skipped:
  en: "Skipped {count:n}{count||, the first} at {place}: {cause}"
  zh: "已跳过 {count:n} 处（首次出现于 {place}）：{cause}"
wrote:
  en: "Wrote {links:n} {links|cable|cables} and {devices:n} {devices|device|devices} to {file}."
  zh: "已将 {links:n} 根线缆和 {devices:n} 台设备写入 {file}。"
convert-flag-output:
  en: "write to `FILE`, in the format that its extension names: csv, xlsx, yaml, json or dot"
  zh: "写入 `FILE`，格式由扩展名决定：csv、xlsx、yaml、json 或 dot"
convert-help:
  en: "Rewrite a plan in railcheck's own columns\n\nReads a cut sheet (CSV or XLSX), a NetBox, AVD, sonic-mgmt, UFM or Cable Validation Tool table, YAML, JSON,\ntopology.dot, containerlab or ibdm file, or a folder of them, and writes CSV to standard output.\nIt says which rows it skipped and why, and exits 3 if it had to refuse one."
  zh: "将规划转换为 railcheck 自己的列格式\n\n可读取布线表（CSV 或 XLSX），NetBox、AVD、sonic-mgmt、UFM 或 Cable Validation Tool 的表格，YAML、JSON、\ntopology.dot、containerlab 或 ibdm 文件，或包含这些文件的文件夹，并将 CSV 写到标准输出。\n它会说明跳过了哪些行及其原因；若有行被拒绝，则退出码为 3。"
