title:
  en: "Cabling report"
  zh: "布线核查报告"
cover-site:
  en: "Site: {text}"
  zh: "地点：{text}"
cover-customer:
  en: "Customer: {text}"
  zh: 建设单位：{text}
cover-contractor:
  en: "Contractor: {text}"
  zh: 施工单位：{text}
cover-notes:
  en: "Notes: {text}"
  zh: "备注：{text}"
no-script:
  en: "This viewer runs no scripts, so only the jobs are listed, {count:n} at most. Open the file in a browser for the rest."
  zh: "当前查看器不运行脚本，因此只列出整改任务（最多 {count:n} 项）。其余内容请用浏览器打开本文件。"
cover-supervisor:
  en: "Supervisor: {text}"
  zh: "监理单位：{text}"
