help:
  en: |
    Write a label for both ends of every cable

    A PDF is laid out for a label sheet, with a QR code of the cable's label; print it at 100%. A CSV has
    a row per label, for a label printer's own program. Labels say what the plan says.
  zh: |
    为每根线缆的两端生成标签

    PDF 按标签纸排版，带有线缆标签的二维码，请按 100% 比例打印。CSV 每个标签一行，
    供标签打印机的软件使用。标签内容以规划为准。
flag-format:
  en: "pdf or csv (default: by the name of the output, else csv)"
  zh: "pdf 或 csv（默认：按输出文件名，否则为 csv）"
flag-font:
  en: "a TrueType or OpenType `file` for letters that the built-in font lacks"
  zh: "TrueType 或 OpenType 字体`文件`，用于内置字体没有的文字"
flag-sheet:
  en: "the sheet's Avery `number`: L7159, L7160, L7163 or L7651 (A4); 5160, 5161 or 5163 (Letter)"
  zh: "标签纸的 Avery `型号`：L7159、L7160、L7163、L7651（A4）；5160、5161、5163（Letter）"
flag-skip:
  en: leave so many labels of the first sheet blank
  zh: 第一张标签纸上跳过的标签数
needs-file:
  en: a PDF cannot be shown in a terminal; name a file with -o labels.pdf
  zh: PDF 无法在终端中显示；请用 -o labels.pdf 指定文件
unknown-sheet:
  en: "the label sheet \"{sheet}\" is unknown; the known ones are {known}, and CSV suits any other"
  zh: "未知的标签纸“{sheet}”；支持的型号有 {known}，其他型号请改用 CSV"
bad-skip:
  en: "--skip must be from 0 to one less than the {count} labels of a sheet"
  zh: "--skip 不能为负数，且须小于每张纸的标签数 {count}"
bad-font:
  en: "--font does not name a TrueType or OpenType font"
  zh: "--font 指定的文件不是 TrueType 或 OpenType 字体"
no-font:
  en: "no font has the letter \"{letter}\" of \"{text}\"; name one that does with --font FILE, install one (for Chinese, Debian's fonts-noto-cjk), or write CSV"
  zh: "没有字体包含“{text}”中的“{letter}”；请用 --font 指定字体文件，或安装字体（中文可用 Debian 的 fonts-noto-cjk），或改为导出 CSV"
too-long:
  en: "{place}: the label is too long for a QR code; shorten it"
  zh: "{place}：标签过长，无法生成二维码；请缩短"
title:
  en: Cable labels
  zh: 线缆标签
heading:
  en: "Sheet {page:n} of {pages:n} · Avery {sheet} · print at 100%"
  zh: "第 {page:n} 张，共 {pages:n} 张 · Avery {sheet} · 按 100% 比例打印"
rack:
  en: "Rack {rack}"
  zh: "机柜 {rack}"
to:
  en: "To {device}  {port}"
  zh: "对端 {device}  {port}"
legs:
  en: "{first} and {count} more"
  zh: "{first} 及另外 {count} 个分支"
