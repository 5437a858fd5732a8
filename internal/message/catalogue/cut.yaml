plan:
  en: the plan ends in "{text}" with no line break, and {seen} was seen, so it may be cut short; copy it again, or end its last row with a new line
  zh: "规划以“{text}”结尾且没有换行符，而实际看到的是 {seen}，文件可能被截断；请重新复制，或在最后一行末尾补上换行"
plan-cable:
  en: 'The plan says "{text}" here, which may be cut short.'
  zh: "规划此处写的是“{text}”，可能已被截断。"
table:
  en: A table ends in "{text}" with no line break, and {planned} is planned, so it may be cut short. Copy it again, or end its last row with a new line.
  zh: "表格以“{text}”结尾且没有换行符，而规划的是 {planned}，文件可能被截断。请重新复制，或在最后一行末尾补上换行。"
row:
  en: the file ends in this row with no line break, so it may be cut short; copy it again, or end the row with a new line
  zh: "文件在该行结束且没有换行符，可能被截断；请重新复制，或在行尾补上换行"
unplanned:
  en: "A cable joins {a} and {z}, and is not in the rows that were read. Leave it in place: a row that was refused may name it."
  zh: "{a} 与 {z} 之间的线缆不在已读取的规划行中。请暂勿拔除：它可能写在被拒绝的行里。"
other-spelling:
  en: "A cable joins {a} and {z}. Leave it in place: the plan has a cable between these devices, and may only name the ports differently."
  zh: "{a} 与 {z} 之间有一根线缆。请暂勿拔除：它可能就是这两台设备之间的规划线缆，只是规划中的端口写法不同。"
