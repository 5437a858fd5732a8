in:
  en: "{file}, waiver {number}: {cause}"
  zh: "{file}，第 {number} 条豁免：{cause}"
no-date:
  en: '"{value}" is not a date; write it as 2030-06-30'
  zh: "“{value}”不是有效的日期；请写成 2030-06-30 的形式"
two-dates:
  en: '"{value}" could be {first} or {second}; write one of those'
  zh: "“{value}”可能是 {first}，也可能是 {second}；请改写成其中之一"
worse:
  en: '{id}: the fault is worse than when it was accepted ({reason}). To accept it as it is now, add "accepted:" and today''s date to the waiver'
  zh: "{id}：故障比接受时更严重，豁免不再适用（{reason}）。如按现状接受，请在该豁免中加上“accepted:”和今天的日期"
