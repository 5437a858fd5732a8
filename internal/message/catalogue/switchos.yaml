not-understood:
  en: 'this is not the output that railcheck expects from {platform}: "{text}"'
  zh: 这不是 railcheck 预期的 {platform} 输出：“{text}”
empty:
  en: the reply is empty, which proves nothing; check that the feature is turned on
  zh: 回显为空，不能说明任何情况；请确认该功能已开启
cut-short:
  en: the output of {platform} stops before its first whole entry; save it again
  zh: "{platform} 的输出在第一条完整记录之前就中断了；请重新保存"
strange-row:
  en: 'an entry was not understood, so the list may lack some: "{text}"'
  zh: 有一条记录无法识别，列表可能不完整：“{text}”
cut-off:
  en: a neighbour's name or id may be cut off, so that entry proves nothing; save the detailed form of the command, and end the file with a new line
  zh: 某个邻居的名称或标识可能被截断，该条记录不作为证据；请保存该命令的详细输出，并在文件末尾补上换行
