see-sheet:
  en: "{count:n}, listed on the sheet \"{sheet}\""
  zh: "共 {count:n} 项，详见工作表“{sheet}”"
nothing-checked:
  en: "{cables:n} {cables|cable|cables} between {devices:n} devices. This is the plan; no device was read and no cable was checked."
  zh: "{devices:n} 台设备，{cables:n} 根线缆。本表仅反映规划，未读取任何设备，也未核验任何线缆。"
share:
  en: "{checked:n} of {of:n}"
  zh: "{checked:n} / {of:n}"
faults:
  en: "{count} cable {count|fault|faults}"
  zh: "{count} 根线缆故障"
of-end:
  en: "{end} {title}"
  zh: "{end} 端{title}"
more-free:
  en: "{count:n} more free in the plan"
  zh: "规划中另有 {count:n} 个空闲"
in-sheet:
  en: "sheet \"{sheet}\": {cause}"
  zh: "工作表“{sheet}”：{cause}"
pcie-most:
  en: "{now} (max {most})"
  zh: "{now}（最高 {most}）"
hosts-alike:
  en: "{count:n} {count|host|hosts} with {gpus} {gpus|GPU|GPUs} and {nics} {nics|NIC|NICs}"
  zh: "{count:n} 台主机，每台 {gpus} 个 GPU、{nics} 块网卡"
more-hosts:
  en: "{hosts} and {count:n} more"
  zh: "{hosts} 及另外 {count:n} 台"
lacked-facts:
  en: "{check}: no evidence for {count:n} of {of:n}."
  zh: "{check}：{of:n} 项中有 {count:n} 项缺少数据。"
