unknown:
  en: 'the encoding "{name}" is not known; use a name such as gb18030, windows-1252, big5 or shift_jis'
  zh: "无法识别编码“{name}”；请使用 gb18030、windows-1252、big5 或 shift_jis 等名称"
used:
  en: "{file} is not UTF-8, so it was read as {name}. If names look wrong, set --encoding, for example to windows-1252."
  zh: "{file} 不是 UTF-8，已按 {name} 读取。如果名称显示有误，请用 --encoding 指定编码，例如 windows-1252。"
