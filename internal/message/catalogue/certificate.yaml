word-title:
  en: "Network acceptance certificate"
  zh: "网络验收证书"
word-title-not-accepted:
  en: "Network test record: not accepted"
  zh: "网络测试记录：未通过验收"
word-not-accepted:
  en: "NOT ACCEPTED"
  zh: "未通过验收"
word-status-pass:
  en: "PASS"
  zh: "通过"
word-status-fail:
  en: "FAIL · NOT ACCEPTED"
  zh: "不通过 · 未通过验收"
word-status-incomplete:
  en: "INCOMPLETE · NOT ACCEPTED"
  zh: "未查全 · 未通过验收"
page:
  en: "Page {page} of {pages}"
  zh: "第 {page} 页，共 {pages} 页"
no-chinese:
  en: "No font here has Chinese letters, so certificate.pdf will be in English. For Chinese, install a font such as Debian's fonts-noto-cjk and start again, or later verify evidence.zip on a machine that has one."
  zh: 本机没有中文字体，certificate.pdf 将以英文生成。如需中文，请安装字体（如 Debian 的 fonts-noto-cjk）后重新开始，或稍后在有中文字体的机器上核验 evidence.zip。
no-letter:
  en: "No font here has the letter \"{letter}\", so certificate.pdf will show it as a box. Install a font such as Debian's fonts-noto-cjk and start again, or later verify evidence.zip on a machine that has one."
  zh: 本机字体均不含字符“{letter}”，certificate.pdf 中将显示为方框。请安装字体（如 Debian 的 fonts-noto-cjk）后重新开始，或稍后在有该字体的机器上核验 evidence.zip。
bad-zone:
  en: "the time zone \"{zone}\" is not known; give a name such as Asia/Shanghai, or an offset such as +08:00"
  zh: "无法识别时区“{zone}”；请填写 Asia/Shanghai 这样的名称，或 +08:00 这样的偏移"
word-project:
  en: "Project"
  zh: "项目名称"
word-site:
  en: "Site"
  zh: 项目地点
word-customer:
  en: "Customer"
  zh: "建设单位"
word-contractor:
  en: "Contractor"
  zh: "施工单位"
word-supervisor:
  en: "Supervisor"
  zh: "监理单位"
word-time:
  en: "Checked at"
  zh: "检查时间"
word-scope:
  en: "Scope"
  zh: "验收范围"
word-notes:
  en: "Notes"
  zh: "备注"
word-whole-plan:
  en: "The whole plan"
  zh: "全部规划"
part:
  en: "Only a part of the hall: {selectors}"
  zh: "仅限机房的一部分：{selectors}"
word-no-plan:
  en: "The links that were seen. No plan was compared."
  zh: "已发现的链路，未与规划比对。"
word-means-pass:
  en: "Every network meets its requirements."
  zh: "各网络均满足验收要求。"
word-means-fail:
  en: "Faults are open. The hall does not meet the requirements."
  zh: "存在未解决的故障，不满足验收要求。"
word-means-incomplete:
  en: "Required evidence is missing, so the hall cannot be accepted yet."
  zh: "缺少必需的证据，暂不能通过验收。"
passed-with-waivers:
  en: "Every network meets its requirements, apart from {count:n} {count|waiver|waivers} on the last page."
  zh: "除末页所列 {count:n} 项豁免外，各网络均满足验收要求。"
word-no-soak:
  en: "Soak: none. No cable's counters were read twice."
  zh: "浸泡测试：未进行，没有线缆的计数器被读取两次。"
word-network:
  en: "Network"
  zh: "网络"
word-cables:
  en: "Cables"
  zh: "线缆数"
word-required:
  en: Requirements
  zh: "验收项"
word-verdict:
  en: "Verdict"
  zh: "结论"
more-networks:
  en: "{count:n} more {count|network is|networks are} under \"Requirements and results\"."
  zh: "另有 {count:n} 个网络，见“验收要求与结果”。"
word-signed-pass:
  en: "By signing, the parties accept the networks in scope as these pages describe them, with any waivers on the last page."
  zh: "各方签字盖章，即确认验收范围内的网络如本证书所述通过验收（含末页所列豁免）。"
word-signed-fail:
  en: By signing, the parties confirm only that this test took place and failed. They do not accept the networks.
  zh: "各方签字盖章，仅确认本次测试已进行且结果为不通过，不构成验收。"
word-signed-incomplete:
  en: By signing, the parties confirm only that this test took place and was incomplete. They do not accept the networks.
  zh: "各方签字盖章，仅确认本次测试已进行且未查全，不构成验收。"
word-seal:
  en: "Seal"
  zh: "（盖章）"
word-name:
  en: "Name"
  zh: "姓名"
word-signature:
  en: "Signature"
  zh: "签字"
word-date:
  en: "Date"
  zh: "日期"
word-topology:
  en: "Topology"
  zh: "网络拓扑"
word-topology-key:
  en: "As designed. Each picture shows the first and last hosts and the switches above them; \"…\" stands for the others. A colour is a rail, and R0 is a leaf that serves rail 0."
  zh: "按设计绘制。每幅图画出首尾几台主机及其上联交换机，“…”代表其余设备。每种颜色代表一条轨道，R0 表示服务于轨道 0 的 Leaf。"
fact:
  en: "{name}: {value}"
  zh: "{name}：{value}"
devices:
  en: "{count:n} {count|device|devices}"
  zh: "{count:n} 台设备"
oversubscription:
  en: "oversubscription {ratio}:1"
  zh: "收敛比 {ratio}:1"
within:
  en: "{count:n} {count|cable|cables} within the tier"
  zh: "同层互联 {count:n} 根"
cable-count:
  en: "{count:n} {count|cable|cables}"
  zh: "{count:n} 根线缆"
word-requirements:
  en: "Requirements and results"
  zh: "验收要求与结果"
word-requirement:
  en: "Requirement"
  zh: "验收项"
word-limit:
  en: "Limit"
  zh: "限值"
word-worst:
  en: "Worst measured"
  zh: "实测最差值"
word-coverage:
  en: "Coverage"
  zh: "覆盖"
word-result:
  en: "Result"
  zh: "结果"
share:
  en: "{checked:n} of {of:n}"
  zh: "{checked:n} / {of:n}"
word-other-checks:
  en: "Other checks"
  zh: "其他检查"
word-no-fault:
  en: "No fault"
  zh: "无故障"
in-the-hall:
  en: "In all networks: {coverage}"
  zh: "全部网络合计：{coverage}"
word-for-the-record:
  en: not required
  zh: "仅作记录"
word-nothing-to-judge:
  en: nothing to check
  zh: 无检查对象
word-waived:
  en: "WAIVED"
  zh: "已豁免"
word-measurements:
  en: "Measurements"
  zh: "测量结果"
word-traffic:
  en: "Traffic by kind of path"
  zh: 各类路径的打流测试
word-no-traffic:
  en: "The evidence holds no results of traffic tests."
  zh: 证据中没有打流测试结果。
word-traffic-key:
  en: "The bar is the median test, the black mark the worst, and the frame the rate of the link."
  zh: "色条为中位数，黑色标记为最差值，外框为链路速率。"
tests:
  en: "{count:n} {count|test|tests}, {slow:n} slow, {failed:n} failed"
  zh: "{count:n} 项测试，偏慢 {slow:n}，失败 {failed:n}"
link:
  en: "link {rate} Gbit/s"
  zh: "链路 {rate} Gbit/s"
spread:
  en: "median {median}, worst {worst} {unit}"
  zh: "中位数 {median}，最差 {worst} {unit}"
word-light:
  en: "Received light"
  zh: "接收光功率分布"
word-no-light:
  en: "No port gave its received light."
  zh: "没有端口提供接收光功率。"
light-figures:
  en: "{count:n} {count|port|ports}, each by its weakest lane: from {worst} to {best} dBm, with a median of {median}."
  zh: "{count:n} 个端口，各取最弱通道：{worst} 至 {best} dBm，中位数 {median} dBm。"
word-ber:
  en: "Pre-FEC BER"
  zh: "纠前误码率分布"
word-no-ber:
  en: "No port gave its BER."
  zh: "没有端口提供误码率。"
ber-figures:
  en: "{count:n} {count|port|ports}, each by its worst lane: median {median}, worst {worst}. The first bar includes all that are lower."
  zh: "{count:n} 个端口，各取最差通道：中位数 {median}，最差 {worst}。更低的数值计入第一个柱。"
word-record:
  en: "Open items, waivers and evidence"
  zh: "遗留问题、豁免与证据"
counted:
  en: "{title} ({count:n})"
  zh: "{title}（{count:n}）"
word-faults:
  en: "Open faults"
  zh: "未解决的故障"
word-warnings:
  en: Warnings, which do not affect the verdict
  zh: "警告（不影响结论）"
word-gaps:
  en: "Not checked"
  zh: "未检查项"
word-waivers:
  en: "Waivers"
  zh: "豁免"
word-none:
  en: "None."
  zh: "无。"
more:
  en: "{count:n} more {count|is|are} in the annex, report.xlsx."
  zh: "其余 {count:n} 项见附件 report.xlsx。"
word-checksums:
  en: "SHA-256 of the evidence"
  zh: "证据的 SHA-256"
word-replay:
  en: "Anyone can reach this verdict again, offline, with \"railcheck verify evidence.zip\". The annex, report.xlsx, lists every cable and port."
  zh: "任何人均可执行“railcheck verify evidence.zip”离线复核本结论。附件 report.xlsx 列出全部线缆和端口。"
word-other-gaps:
  en: Some evidence was lost, or could not be matched to the plan. The last page lists it as not checked.
  zh: "部分证据缺失或无法对应，详见末页的未检查项。"
