not-right:
  en: "not shown to be right: {ports}"
  zh: "未证实正确：{ports}"
coverage:
  en: "had the facts for {checked:n} of {of:n}"
  zh: "{of:n} 项中有 {checked:n} 项具备所需数据"
