export:
  en: Write a port mapping, labels, or files for a scheduler, from a plan
  zh: 根据规划导出端口映射表、标签或调度器所需的文件
flag-output:
  en: "write to this `file`, not to standard output"
  zh: "写入该`文件`，而不是标准输出"
help:
  en: |
    Write the port-mapping workbook

    From a plan alone it holds the cables, devices, switch ports, racks and parts. With evidence it is the
    workbook that verify writes, with what was found beside what was planned. The exit code does not depend
    on the verdict: it is 0, or 3 if a row of the plan could not be read.
  zh: |
    导出端口映射表（工作簿）

    只给出规划时，包含线缆、设备、交换机端口、机柜和物料清单；同时给出证据时，
    内容与 verify 生成的工作簿相同，规划与实测并列。退出码与核验结论无关：
    正常为 0，规划中有无法读取的行时为 3。
flag-annotate:
  en: copy the plan's own workbook, and add as-built, result and time columns to it
  zh: 复制规划原有的工作簿，并追加实际连接、核验结果和核验时间三列
needs-file:
  en: a workbook cannot be shown in a terminal; name a file with -o mapping.xlsx
  zh: 工作簿无法在终端中显示；请用 -o mapping.xlsx 指定文件
not-xlsx:
  en: "{file}: the mapping is a workbook, so its name must end in .xlsx"
  zh: "{file}：端口映射表是工作簿，文件名须以 .xlsx 结尾"
needs-evidence:
  en: "--annotate needs evidence after the plan, such as the snapshot.json.gz that verify --out wrote"
  zh: "--annotate 需要在规划之后给出证据，例如 verify --out 生成的 snapshot.json.gz"
