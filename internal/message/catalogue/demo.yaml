help:
  en: |
    Check a small simulated cluster with a few planted faults

    It runs on loopback, speaks real SNMP, gNMI and SSH, and needs no root and no network.
  zh: |
    核验一个预置了几处故障的小型模拟集群

    它运行在环回地址上，使用真实的 SNMP、gNMI 和 SSH 协议，不需要 root 权限，也不需要网络。
started:
  en: "Reading a simulated cluster over SNMP, gNMI and SSH: {devices} devices, {cables} cables and a few planted faults."
  zh: 正在通过 SNMP、gNMI 和 SSH 读取模拟集群：{devices} 台设备、{cables} 根线缆，并预置了几处故障。
project:
  en: Demo cluster
  zh: 演示集群
simulate:
  en: |
    Serve a plan as a fabric on loopback, for rehearsals and tests

    It writes an inventory, with keys and credentials beside it, prints the command that checks the fabric, and serves until Ctrl-C.
  zh: |
    在环回地址上把规划模拟成网络，用于演练和测试

    它会写出设备清单及其密钥和凭据，显示核验该网络的命令，并持续运行到按下 Ctrl-C。
flag-faults:
  en: "the `number` of mistakes to plant"
  zh: "预置故障的`数量`"
flag-seed:
  en: "the `seed` that places the mistakes"
  zh: "决定故障位置的随机`种子`"
flag-latency:
  en: "the `delay` added to each round trip, such as 20ms"
  zh: "每次往返增加的`时延`，例如 20ms"
flag-via:
  en: "the `protocols` to serve, of snmp, gnmi and ssh (all)"
  zh: "要提供的`协议`：snmp、gnmi、ssh（默认全部）"
flag-inventory-out:
  en: "the `file` to write the devices' addresses to"
  zh: "写入设备地址的`文件`"
planted:
  en: "planted: {fault}"
  zh: "已预置：{fault}"
serving:
  en: "Serving {count:n} devices until Ctrl-C. To check them:"
  zh: "正在模拟 {count:n} 台设备，按 Ctrl-C 结束。核验命令："
