at:
  en: "{place}: {cause}"
  zh: "{place}：{cause}"
no-cables:
  en: it holds no network cable
  zh: 其中没有任何网络线缆
unknown-format:
  en: 'a plan cannot be written as "{format}"; use csv, xlsx, yaml, json or dot'
  zh: "无法将规划写成“{format}”格式；请使用 csv、xlsx、yaml、json 或 dot"
