root:
  en: |
    Verify the cabling and topology of a GPU cluster against its plan

    railcheck only reads from devices. Start with `railcheck demo`, which needs no hardware.
  zh: |
    对照规划核验 GPU 集群的布线与拓扑

    railcheck 对设备只读。可先运行 `railcheck demo`，无需任何硬件。
plan:
  en: Generate, convert, learn or lint a cabling plan
  zh: 生成、转换、学习或检查布线规划
help:
  en: Show help for a command
  zh: 显示命令的帮助
completion:
  en: Print a completion script for a shell
  zh: 输出 shell 的自动补全脚本
flag-help:
  en: show this help
  zh: 显示本帮助
flag-version:
  en: print the version
  zh: 显示版本
flag-lang:
  en: "the `language` of reports and messages: en or zh"
  zh: 报告和提示信息的`语言`：en 或 zh
flag-site:
  en: "the site `file`, which holds the hall's settings (default: railcheck.yaml, if the current folder has one)"
  zh: 保存机房设置的`站点文件`（默认使用当前目录下的 railcheck.yaml）
heading-usage:
  en: "Usage:"
  zh: 用法：
heading-examples:
  en: "Examples:"
  zh: 示例：
heading-commands:
  en: "Commands:"
  zh: 命令：
heading-flags:
  en: "Flags:"
  zh: 选项：
heading-access-flags:
  en: "Flags for reaching devices:"
  zh: 设备访问选项：
heading-global-flags:
  en: "Flags of every command:"
  zh: 通用选项：
error:
  en: "railcheck: {cause}"
  zh: "railcheck：{cause}"
warning:
  en: "warning: {text}"
  zh: "警告：{text}"
more-warnings:
  en: "and {count:n} more {count|warning|warnings}"
  zh: "另有 {count:n} 条警告"
unknown-command:
  en: '"{name}" is not a command of {command}; it has {known}'
  zh: "“{name}”不是 {command} 的命令；可用命令有 {known}"
usage:
  en: "usage: {usage}; see {command} --help"
  zh: "用法：{usage}；详见 {command} --help"
bad-flag:
  en: "{cause}; see {command} --help"
  zh: "选项有误：{cause}；详见 {command} --help"
bad-choice:
  en: '{flag} cannot be "{value}"; choose from {choices}'
  zh: "{flag} 不能是“{value}”；可选值：{choices}"
cannot-read:
  en: "{file}: {cause}"
  zh: "{file}：{cause}"
bad-line:
  en: "{file}, line {line}: {cause}"
  zh: "{file}，第 {line} 行：{cause}"
cannot-write:
  en: "cannot write {file}: {cause}"
  zh: "无法写入 {file}：{cause}"
output-is-input:
  en: "{file} would replace the input {input}; write somewhere else"
  zh: "{file} 会覆盖输入 {input}；请写到别处"
too-large:
  en: "larger than the limit of {limit} MiB"
  zh: "超过 {limit} MiB 的上限"
other-format:
  en: 'its format is "{found}", and this release reads "{want}"; check the file, or upgrade railcheck'
  zh: "文件格式为“{found}”，而本版本读取“{want}”；请检查文件或升级 railcheck"
flag-columns:
  en: name the plan's `columns` if its headers are not recognised, as in a_device=Switch,a_port=Slot+Port
  zh: 无法识别规划表的表头时，指定各`列`，例如 a_device=交换机,a_port=槽位+端口
flag-encoding:
  en: "the `encoding` of files that are not UTF-8 and have no byte order mark, such as windows-1252 (default GB18030)"
  zh: "非 UTF-8 且没有字节顺序标记的文件所用的`编码`，例如 windows-1252（默认 GB18030）"
no-plan:
  en: no plan; name one as the first argument, or in the site file
  zh: 没有规划；请将其作为第一个参数，或写在站点文件中
no-folder:
  en: the folder {folder} does not exist; make it first
  zh: 文件夹 {folder} 不存在；请先创建
