sheet-row:
  en: '{file}, sheet "{sheet}", row {row}'
  zh: "{file}，工作表“{sheet}”，第 {row} 行"
sheet:
  en: '{file}, sheet "{sheet}"'
  zh: "{file}，工作表“{sheet}”"
row:
  en: "{file}, row {row}"
  zh: "{file}，第 {row} 行"
