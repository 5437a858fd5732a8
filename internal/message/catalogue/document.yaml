cut-short:
  en: "the file ends in the middle of an entry; copy or save it again"
  zh: "文件在某一项的中途结束；请重新复制或保存"
syntax:
  en: "this is not valid {format}: {cause}"
  zh: "不是有效的 {format}：{cause}"
several-documents:
  en: "a second document starts here; put each in a file of its own and name their folder"
  zh: "此处开始了第二个文档；请分别存为单独的文件并指定所在文件夹"
too-deep:
  en: "values are nested deeper than the limit of {depth} levels"
  zh: "嵌套超过 {depth} 层的上限"
key-twice:
  en: 'the key "{key}" occurs twice'
  zh: "键“{key}”出现了两次"
yaml-too-large:
  en: "over {limit} MiB of YAML is not a list with a dash for each item; write it so, or use JSON or CSV"
  zh: "超过 {limit} MiB 的 YAML 内容不是逐项以短横线开头的列表；请改写，或改用 JSON 或 CSV"
unknown-key:
  en: 'the key "{key}" is unknown; the keys here are {known}'
  zh: "未知的键“{key}”；此处可用的键有 {known}"
not-list:
  en: '"{key}" must be a list'
  zh: "“{key}”必须是列表"
not-map:
  en: "keys and values are expected here, such as device: leaf01"
  zh: "此处应为键值对，例如 device: leaf01"
not-scalar:
  en: '"{key}" must be a single value'
  zh: "“{key}”必须是单个值"
bad-alias:
  en: "the alias *{name} is inside its own anchor, or aliases add more than the limit of {limit:n} values"
  zh: "别名 *{name} 位于自身的锚点之内，或别名展开后超过 {limit:n} 个值的上限"
needs-bool:
  en: '"{key}" must be true or false'
  zh: "“{key}”必须是 true 或 false"
needs-number:
  en: '"{key}" must be a number'
  zh: "“{key}”必须是数字"
needs-whole-number:
  en: '"{key}" must be a whole number'
  zh: "“{key}”必须是整数"
needs-duration:
  en: '"{key}" must be a time such as 30s or 2h'
  zh: "“{key}”必须是时长，例如 30s 或 2h"
needs-other:
  en: '"{key}" cannot have this value'
  zh: "“{key}”不能取这个值"
too-many-values:
  en: "it has more than the limit of {limit:n} lines and values"
  zh: "行数和值的总数超过 {limit:n} 的上限"
