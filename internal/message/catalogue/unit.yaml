comma:
  en: ", "
  zh: 、
and:
  en: "{head} and {last}"
  zh: "{head} 和 {last}"
milliseconds:
  en: "{count} ms"
  zh: "{count} 毫秒"
seconds:
  en: "{count} s"
  zh: "{count} 秒"
minutes:
  en: "{count} min"
  zh: "{count} 分钟"
hours:
  en: "{count} h"
  zh: "{count} 小时"
days:
  en: "{count} days"
  zh: "{count} 天"
