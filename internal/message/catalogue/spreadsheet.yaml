unpacks-too-large:
  en: "the workbook unpacks to more than the limit of {limit:n} MiB; save its cables as CSV"
  zh: "工作簿解压后超过 {limit:n} MiB 的上限；请将线缆表另存为 CSV"
too-wide:
  en: "row {row} has more than the limit of {columns:n} columns or {limit} MiB"
  zh: "第 {row} 行超过 {columns:n} 列或 {limit} MiB 的上限"
too-many-tags:
  en: "the workbook's {part} has more than the limit of {limit:n} XML tags; save its cables as CSV"
  zh: "工作簿中的 {part} 超过 {limit:n} 个 XML 标记的上限；请把线缆表另存为 CSV"
too-many-row-tags:
  en: "row {row} has more than the limit of {limit:n} XML tags; save the cables as CSV"
  zh: "第 {row} 行超过 {limit:n} 个 XML 标记的上限；请把线缆表另存为 CSV"
long-xml-text:
  en: "the workbook's {part} has a text longer than the limit of {limit} MiB; save its cables as CSV"
  zh: "工作簿中的 {part} 有一段文本超过 {limit} MiB 的上限；请把线缆表另存为 CSV"
deep-xml:
  en: "the workbook's {part} is nested deeper than the limit of {limit} levels; save its cables as CSV"
  zh: "工作簿中的 {part} 嵌套超过 {limit} 层的上限；请把线缆表另存为 CSV"
broken-xml:
  en: "the sheet cannot be read past row {row}"
  zh: "工作表在第 {row} 行之后无法读取"
broken-part:
  en: "its part {part} cannot be read"
  zh: "无法读取其中的 {part}"
not-workbook:
  en: "this archive is not an .xlsx workbook; unpack it, or save the sheet as .xlsx or CSV"
  zh: "该压缩文件不是 .xlsx 工作簿；请先解压，或将表格另存为 .xlsx 或 CSV"
damaged-workbook:
  en: "the workbook is damaged or cut short ({cause}); copy or save it again"
  zh: "工作簿已损坏或不完整（{cause}）；请重新复制或保存"
too-many-rows:
  en: "the sheet has more than the limit of {limit:n} rows"
  zh: "工作表超过 {limit:n} 行的上限"
