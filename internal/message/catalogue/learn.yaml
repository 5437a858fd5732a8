help:
  en: |
    Write a plan from the cables that the evidence shows

    A running cluster with no plan can start drift checks from it. The plan records the fabric as it is, mistakes
    included, and lacks the cables that are down: run "railcheck audit" on the same evidence first.
    A device with no name of its own is named by its GUID or MAC.
  zh: |
    根据证据中的线缆生成规划

    没有规划的在网集群可以据此开始做变更检查。规划记录的是网络现状（包括其中的错误），且不含已 down 的线缆：
    请先对同一份证据运行“railcheck audit”。没有名称的设备以其 GUID 或 MAC 命名。
flag-output:
  en: "write to this `file`, in the format that its extension names (default: CSV on standard output)"
  zh: 写入此`文件`，格式由扩展名决定（默认以 CSV 输出到标准输出）
no-links:
  en: no cable was found in {files}; give evidence that lists neighbours, such as lldpctl or ibnetdiscover output
  zh: "{files} 中没有任何线缆；请提供含邻居信息的证据，例如 lldpctl 或 ibnetdiscover 的输出"
done:
  en: "Learned {cables:n} {cables|cable|cables} between {devices:n} {devices|device|devices}."
  zh: "已从证据中得到 {devices:n} 台设备之间的 {cables:n} 根线缆。"
left-out:
  en: "The cable in {port} was left out. {why}"
  zh: "{port} 上的线缆未写入规划。{why}"
