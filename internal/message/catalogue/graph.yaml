cannot-draw:
  en: "cannot draw the graph: {cause}"
  zh: "无法绘制图形：{cause}"
no-font:
  en: "no font here has the letter \"{letter}\"; use the SVG format, or install a font such as Noto Sans CJK"
  zh: "本机没有包含“{letter}”的字体；请改用 SVG 格式，或安装 Noto Sans CJK 等字体"
unknown-view:
  en: "the view \"{view}\" is not known; the views are {known}"
  zh: "没有“{view}”视图；可用的视图有 {known}"
cables:
  en: "{count:n} {count|cable|cables}"
  zh: "{count:n} 根线缆"
count-hosts:
  en: "{count:n} {count|host|hosts}"
  zh: "{count:n} 台服务器"
count-leaves:
  en: "{count:n} {count|leaf|leaves}"
  zh: "{count:n} 台 Leaf"
count-spines:
  en: "{count:n} {count|spine|spines}"
  zh: "{count:n} 台 Spine"
count-cores:
  en: "{count:n} {count|core|cores}"
  zh: "{count:n} 台 Core"
count-devices:
  en: "{count:n} {count|device|devices}"
  zh: "{count:n} 台设备"
rail:
  en: "rail {rail}"
  zh: "轨道 {rail}"
silent:
  en: "{count:n} not answering"
  zh: "{count:n} 台无应答"
job-numbers:
  en: "{count|job|jobs} {numbers}"
  zh: "任务 {numbers}{count||}"
job-count:
  en: "{count:n} {count|job|jobs}"
  zh: "{count:n} 项任务"
bundle:
  en: "{count:n} {count|cable|cables}: {what}"
  zh: "{count:n} 根线缆：{what}"
planned-link:
  en: "planned, not found"
  zh: "规划中有、实际未接"
seen-link:
  en: "seen"
  zh: "已发现"
status-ok:
  en: "right"
  zh: "正确"
status-miswired:
  en: "miswired"
  zh: "错接"
status-down:
  en: "down"
  zh: "不通"
status-degraded:
  en: "degraded"
  zh: "劣化"
status-unverified:
  en: "unverified"
  zh: "未核实"
status-pending:
  en: "pending"
  zh: "待安装"
status-unplanned:
  en: "unplanned"
  zh: "规划外"
close-ups:
  en: "What to fix"
  zh: "整改任务"
more-close-ups:
  en: "{count:n} more did not fit. report.html has them all, and --only draws one rack or unit."
  zh: "另有 {count:n} 项未能画出。report.html 中有全部任务，也可用 --only 只画一个机柜或单元。"
more-cables:
  en: "… and {count:n} more {count|cable|cables}"
  zh: "……另有 {count:n} 根线缆"
planned:
  en: "Planned"
  zh: "规划"
expected:
  en: "Expected"
  zh: "应为"
found:
  en: "Found"
  zh: "实际"
no-rails:
  en: "No rails were found."
  zh: "未发现轨道。"
some-blocks:
  en: "{shown:n} of {total:n} blocks are shown. {faulty:n} have a cable that is not right."
  zh: "共 {total:n} 个区块，此处显示 {shown:n} 个；其中 {faulty:n} 个含有异常线缆。"
matrix-key:
  en: "A row is a host and a column is a rail. A number is the wrong rail that the cable reaches."
  zh: "每行一台服务器，每列一条轨道。格中的数字是线缆实际错接到的轨道。"
flag-view:
  en: "the `views` to draw besides topology.svg: any of topology, overview, jobs, rails, hosts and, for diagnose, paths"
  zh: 除 topology.svg 外还要输出的`视图`：topology、overview、jobs、rails、hosts 中的任意几个，diagnose 还可用 paths
needs-out:
  en: "--graph and --view choose files of --out; add --out DIR"
  zh: "--graph 和 --view 用于选择 --out 中的文件；请加 --out DIR"
partly-out-of-scope:
  en: "partly out of scope"
  zh: "部分不在范围内"
unit:
  en: "unit {unit}"
  zh: "单元 {unit}"
nothing-found:
  en: "nothing"
  zh: "无"
