at:
  en: "{file}: {cause}"
  zh: "{file}：{cause}"
at-command:
  en: 'line {line}, "{command}": {cause}'
  zh: 第 {line} 行，“{command}”：{cause}
cut-short:
  en: the output is cut short, so only its whole entries were read; save it again, with the line break and the prompt that follow it
  zh: 输出被截断，只读取了其中完整的条目；请重新保存，并包含其后的换行和提示符
empty:
  en: it is empty, which proves nothing; check that the command ran
  zh: 内容为空，不能说明任何情况；请确认命令已执行
error-text:
  en: 'this is an error message, not output: "{text}"'
  zh: 这是一条错误信息，而不是命令输出：“{text}”
unknown:
  en: railcheck does not recognise this output, so it was not read
  zh: railcheck 无法识别这段输出，未予读取
not-text:
  en: this is not text, a snapshot, a .zip or a .tar.gz, so it was not read
  zh: 这不是文本、快照、.zip 或 .tar.gz 文件，未予读取
not-a-file:
  en: this is a pipe, a device or a link to no plain file, so it was not read; name it on the command line to read it
  zh: 这是管道、设备或未指向普通文件的链接，未予读取；如需读取，请在命令行中直接指定
office:
  en: this is an Office document, not evidence; save its text as .txt, or its table as .csv
  zh: 这是 Office 文档，不能作为证据；请将文本另存为 .txt，或将表格另存为 .csv
encrypted:
  en: it is protected by a password; unpack the archive first
  zh: 该文件有密码保护；请先解压
archive-cut-short:
  en: the archive is cut short or damaged; copy it again
  zh: 压缩包被截断或已损坏；请重新复制
too-large:
  en: it is larger than the limit of {limit:n} MiB for one file; split it
  zh: 超过单个文件 {limit:n} MiB 的上限；请拆分
unpacks-too-large:
  en: the archives unpack to more than the limit of {limit:n} MiB
  zh: 压缩包解压后超过 {limit:n} MiB 的上限
too-many-files:
  en: the evidence has more than the limit of {limit:n} files
  zh: 证据文件数超过 {limit:n} 个的上限
too-deep:
  en: it is packed in more than the limit of {limit} layers; unpack it first
  zh: 压缩层数超过 {limit} 层的上限；请先解压
crashed:
  en: "railcheck failed on this output, which is a bug worth reporting: {cause}"
  zh: railcheck 处理这段输出时出错，这是程序缺陷，欢迎反馈：{cause}
unnamed-session:
  en: 'one of its devices has only the factory name "{name}"; save that device''s log in a file named for it'
  zh: 其中一台设备只有出厂名称“{name}”；请把该设备的日志单独保存，并以设备名命名
unknown-platform:
  en: '"{name}" is not a platform; the platforms are {known}'
  zh: “{name}”不是已知平台；可用平台有 {known}
nothing:
  en: "{path} holds no evidence"
  zh: "{path} 中没有任何证据"
nothing-understood:
  en: "no evidence could be read. {first} (and {count:n} more {count|warning|warnings})"
  zh: 没有读到任何证据。{first}（另有 {count:n} 条警告）
more-warnings:
  en: "{count:n} more warnings about the evidence are not shown"
  zh: 另有 {count:n} 条关于证据的警告未显示
csv-row:
  en: "row {row}: {cause}"
  zh: 第 {row} 行：{cause}
csv-quote:
  en: a quotation mark is out of place
  zh: 引号位置不正确
csv-empty-cell:
  en: "{column} is empty"
  zh: "{column} 列为空"
csv-bad-cell:
  en: '"{value}" is not a value that {column} can have'
  zh: “{value}”不是 {column} 列的有效值
csv-no-rows:
  en: the table has no whole row under its header
  zh: 表头下没有完整的数据行
csv-last-row:
  en: the last row has no line break and may be cut short, so it was not read; end it with a new line
  zh: 最后一行没有换行符，可能被截断，未予读取；请在行尾补上换行
