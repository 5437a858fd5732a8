verify:
  en: |
    Compare the fabric with its plan, and say what to move

    EVIDENCE is saved command output, snapshots or results of traffic tests: files, folders or archives.
    To read the devices now, add --inventory or --live. To make an earlier report again, give only its evidence.zip.

    Exit codes:
      0  everything was seen and is right
      1  there is a fault
      2  railcheck could not run
      3  no fault was found, but not everything was seen
  zh: |
    对照规划核验网络，并指出需要移动的线缆

    证据可以是保存的命令输出、快照或打流测试结果，形式为文件、文件夹或压缩包。
    加上 --inventory 或 --live 会同时读取在线设备。单独给出 evidence.zip 则按当时的设置重新核验。

    退出码：0 全部已见且正确；1 有故障；2 无法运行；3 未见故障，但有未核验的内容。
audit:
  en: |
    Run the checks that need no plan

    It checks link health, crossed rails, uneven uplinks, and the GPUs and NICs of hosts.
    The outputs and exit codes are the same as for verify.
  zh: |
    运行无需规划的检查

    包括链路健康、轨道交叉、上行不均和主机内部拓扑。输出与退出码同 verify。
show:
  en: Print what the evidence holds
  zh: 显示证据中的内容
show-neighbors:
  en: Print each port's neighbours, as the device gave them
  zh: 按设备原样显示各端口的邻居
show-ports:
  en: Print each port's state, speed, FEC, counters and optics
  zh: 显示各端口的状态、速率、FEC、计数器和光模块
flag-live:
  en: also read the devices now, at the addresses in the inventory or the plan
  zh: 同时立即读取设备，地址取自设备清单或规划
flag-baseline:
  en: "compare with this earlier `snapshot`, to find new errors and links that used to work"
  zh: 与该较早的`快照`比较，以发现新增的错误和原本正常的链路
flag-soak:
  en: "read the devices again after this `time`, such as 10m, and fail links that have new errors"
  zh: "间隔该`时长`（例如 10m）再次读取设备，有新增错误的链路判为不通过"
flag-bring-up:
  en: count equipment that is not installed yet as pending, not broken
  zh: 将尚未安装的设备记为待安装，而不是故障
flag-raw:
  en: add evidence.zip to --out, from which the same report can be made again
  zh: 在 --out 中加入 evidence.zip，可据此重新生成相同的报告
flag-device:
  en: "the `name` of the device that the saved output came from"
  zh: "保存的输出所属设备的`名称`"
flag-platform:
  en: "the `platform` of the saved output, where it is not detected"
  zh: "保存的输出所属的`平台`（无法自动识别时使用）"
site-language:
  en: '"language" must be en or zh'
  zh: "“language”必须是 en 或 zh"
flag-except:
  en: "leave out the cables that match this `selector`, such as 'device=gpu[17-18]'; may be repeated"
  zh: "排除符合该`选择器`的线缆，例如 'device=gpu[17-18]'；可重复"
flag-only:
  en: "check only the cables that match this `selector`, such as rack=B12, device=leaf0* or network=compute; may be repeated"
  zh: 只检查符合该`选择器`的线缆，例如 rack=B12、device=leaf0* 或 network=compute；可重复
flag-profile:
  en: "the `profile` that sets limits and requirements: default, acceptance, or a file"
  zh: 规定限值和验收要求的`判定配置`：default、acceptance 或一个文件
flag-waivers:
  en: a `file` of waivers, which accept known faults
  zh: "已接受问题的豁免`文件`"
flag-format:
  en: "the `format` of standard output: text, json, csv, junit or prometheus"
  zh: "标准输出的`格式`：text、json、csv、junit 或 prometheus"
flag-table-format:
  en: "the `format`: text, csv or json"
  zh: "输出`格式`：text、csv 或 json"
flag-output:
  en: "write to this `file`, not to standard output"
  zh: "写入该`文件`而非标准输出"
flag-out:
  en: "the `folder` for the workbook, the page, the graph, the JSON report and the snapshot"
  zh: "存放工作簿、网页、拓扑图、JSON 报告和快照的`文件夹`"
flag-graph:
  en: "also write the graph in this `format`: png or dot"
  zh: "另以该`格式`输出拓扑图：png 或 dot"
flag-all:
  en: list every job and finding, and all that was not checked
  zh: 列出全部任务、问题和未检查项
flag-port-counters:
  en: add each port's counters to --format prometheus
  zh: 在 --format prometheus 中加入各端口的计数器
no-evidence:
  en: nothing to check; name saved output, or pass --inventory or --live to read the devices
  zh: 没有可核验的内容；请给出保存的输出，或用 --inventory、--live 读取设备
nothing-read:
  en: "nothing could be read from {files}"
  zh: "未能从 {files} 读取到任何内容"
raw-needs-out:
  en: --raw needs --out, the folder for evidence.zip
  zh: --raw 需要同时给出 --out，即存放 evidence.zip 的文件夹
replay-flags:
  en: "{file} is verified with the settings that it holds; to use other settings, name a plan before it"
  zh: "{file} 按其自带的设置核验；如需其他设置，请在它前面给出规划"
bundle-changed:
  en: "{entry} does not match the checksums; the archive was changed after it was written"
  zh: "{entry} 与校验和不符；压缩包在生成后被改动过"
bad-limits:
  en: "{file}: limits must be above zero (rx_margin_db, new_errors and traffic_bytes may be zero), a BER below 1, and throughput_percent at most 100"
  zh: "{file}：限值必须大于零（rx_margin_db、new_errors 和 traffic_bytes 可以为零），误码率必须小于 1，且 throughput_percent 不能超过 100"
bad-waiver:
  en: "{file}, waiver {number}: it needs either an id or a device, a reason, and an expires date such as 2030-06-30"
  zh: "{file}，第 {number} 条豁免：必须有 id 或 device（二选一）、reason 以及形如 2030-06-30 的 expires 日期"
interrupted:
  en: The run was interrupted.
  zh: 运行被中断。
soaking:
  en: "Reading again in {time}. Keep traffic on the links: an idle link shows no errors."
  zh: "{time}后再次读取。请保持链路上有流量：空闲链路不会出现误码。"
soak-left:
  en: "{clock} to go"
  zh: "剩余 {clock}"
wrote:
  en: "The reports are in {folder}; open report.html or report.xlsx."
  zh: "报告已写入 {folder}；请打开 report.html 或 report.xlsx。"
baseline-newer:
  en: "the baseline {file} is newer than the evidence, so no counter's growth is judged; give the older of the two as --baseline"
  zh: "基线 {file} 比证据还新，无法判断计数的增长；请把较旧的一份作为 --baseline"
