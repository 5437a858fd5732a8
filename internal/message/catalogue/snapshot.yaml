unknown-value:
  en: '"{value}" is none of {known}'
  zh: "“{value}”不是 {known} 之一"
