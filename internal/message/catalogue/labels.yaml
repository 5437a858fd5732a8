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
  en: "the `format`: pdf or csv (default: from the output's name, else csv)"
  zh: 输出`格式`：pdf 或 csv（默认：按输出文件名，否则为 csv）
flag-font:
  en: "a TrueType or OpenType `file` for letters that the built-in font lacks"
  zh: "TrueType 或 OpenType 字体`文件`，用于内置字体没有的文字"
flag-sheet:
  en: "the `sheet`: Avery L7159, L7160, L7163 or L7651 (A4); 5160, 5161 or 5163 (Letter); or a roll's label in mm, as 62x29"
  zh: "`标签纸`：Avery L7159、L7160、L7163、L7651（A4）；5160、5161、5163（Letter）；或卷装标签的毫米尺寸，如 62x29"
flag-skip:
  en: leave this `number` of labels blank at the start of the first sheet
  zh: 第一张标签纸上跳过的标签`数量`
needs-file:
  en: a PDF cannot be shown in a terminal; name a file with -o labels.pdf
  zh: PDF 无法在终端中显示；请用 -o labels.pdf 指定文件
unknown-sheet:
  en: "the label sheet \"{sheet}\" is unknown; the known ones are {known}. For a roll, give the width and height of a label in mm, as 62x29; CSV suits any other"
  zh: "未知的标签纸“{sheet}”；支持的型号有 {known}。卷装标签请给出毫米宽高，如 62x29；其他型号请改用 CSV"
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
flag-flag:
  en: "lay each label out as a flag, to be folded round a fibre"
  zh: "按旗形标签排版，用于对折粘贴在光纤上"
bad-roll:
  en: "a label on a roll must be at least {width} mm wide and {height} mm high, and no side may be over {most} mm; give --sheet in mm, as 62x29"
  zh: "卷装标签至少宽 {width} 毫米、高 {height} 毫米，且每边不超过 {most} 毫米；--sheet 请以毫米给出，如 62x29"
narrow-flag:
  en: "a label {width} mm wide is too narrow for --flag; choose one of at least {least} mm with --sheet"
  zh: "宽 {width} 毫米的标签太窄，无法用于 --flag；请用 --sheet 选择宽度不小于 {least} 毫米的标签"
