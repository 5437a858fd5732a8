not-understood:
  en: this is not output of {tool} that railcheck knows
  zh: 这不是 railcheck 能识别的 {tool} 输出
no-entry:
  en: lldpctl's output stops before its first entry
  zh: lldpctl 的输出在第一条记录之前就中断了
bad-json:
  en: the JSON from {tool} is cut short or damaged; save it again
  zh: "{tool} 输出的 JSON 被截断或已损坏；请重新保存"
bad-xml:
  en: the XML from lldpctl is cut short or damaged; save it again
  zh: lldpctl 输出的 XML 被截断或已损坏；请重新保存
no-port:
  en: this output of {tool} does not name its port; put the port in the file's name, or on a line of its own before each dump
  zh: "{tool} 的这段输出没有写明端口；请把端口名写进文件名，或在每段输出前单独写一行端口名"
no-facts:
  en: "{tool} gave no facts about any port"
  zh: "{tool} 没有给出任何端口的信息"
narrow:
  en: "the terminal was too narrow for the neighbours of {count:n} {count|port|ports}, so those were not read; add -o json to the command"
  zh: 终端太窄，{count:n} 个端口的邻居信息显示不全，未予读取；请在命令后加上 -o json
