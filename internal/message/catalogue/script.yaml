flag-format:
  en: "the `format`: csv (the list of tests) or script (a shell script that runs them)"
  zh: 输出`格式`：csv（测试列表）或 script（运行这些测试的 shell 脚本）
flag-tool:
  en: "the `tool` that the script runs: perftest, iperf3, nccl-tests or hccl-test"
  zh: 脚本使用的`工具`：perftest、iperf3、nccl-tests 或 hccl-test
flag-latency:
  en: "with perftest, measure latency too"
  zh: "使用 perftest 时同时测量时延"
flag-gpu-memory:
  en: "with perftest, send from and to GPU memory"
  zh: "使用 perftest 时在 GPU 显存之间收发"
needs-script:
  en: "--{flag} needs --format script"
  zh: "--{flag} 需要与 --format script 一起使用"
needs-perftest:
  en: "--{flag} needs --tool perftest"
  zh: "--{flag} 需要与 --tool perftest 一起使用"
bad-tool:
  en: "--tool {tool} is not known; the choices are {known}"
  zh: "无法识别 --tool {tool}；可选值为 {known}"
bad-name:
  en: "the name \"{name}\" cannot be given to ssh or to a test tool; rename it in the plan, or leave it out with --only"
  zh: "名称“{name}”无法传给 ssh 或测试工具；请在规划中改名，或用 --only 将其排除"
no-address:
  en: "iperf3 needs an IP address for {device} {port}; put it in the plan's a_ip or z_ip column, or give evidence from the host"
  zh: "iperf3 需要 {device} {port} 的 IP 地址；请填入规划的 a_ip 或 z_ip 列，或提供该主机的证据"
no-npu:
  en: "hccl_test needs the NPU of {device} {port}; put its number in the plan's a_gpu or z_gpu column"
  zh: "hccl_test 需要 {device} {port} 对应的 NPU；请将其编号填入规划的 a_gpu 或 z_gpu 列"
header:
  en: |-
    Traffic tests, written by railcheck. They fill the links, so run them while no job does.

      sh run.sh RESULTS_DIR

    Ctrl-C stops the tests. The same command continues from there. These variables change how they run:

      RAILCHECK_REMOTE      runs a command on a host, as in: ssh HOST COMMAND
      RAILCHECK_SETUP       a shell line that each host runs first
      RAILCHECK_ARGS        more options for the tool
      RAILCHECK_TRACEROUTE  the traceroute command; empty for no traces
      RAILCHECK_MPIRUN      the mpirun command
      RAILCHECK_PORT        the first port for servers (18000)
      RAILCHECK_TIMEOUT     the seconds that a host has to answer
  zh: "由 railcheck 生成的打流测试。测试会占满链路，请在没有作业时运行。\n\n  sh run.sh RESULTS_DIR\n\n按 Ctrl-C 停止测试，再次运行同一命令即可继续。以下变量可调整运行方式：\n\n  RAILCHECK_REMOTE      在主机上执行命令的方式，如：ssh HOST COMMAND\n  RAILCHECK_SETUP       每台主机先执行的一行 shell 命令\n  RAILCHECK_ARGS        传给测试工具的其他选项\n  RAILCHECK_TRACEROUTE  traceroute 命令；留空则不探测路径\n  RAILCHECK_MPIRUN      mpirun 命令\n  RAILCHECK_PORT        服务端的起始端口（18000）\n  RAILCHECK_TIMEOUT     等待主机应答的秒数"
usage:
  en: "usage: sh {script} RESULTS_DIR"
  zh: "用法：sh {script} RESULTS_DIR"
not-number:
  en: "RAILCHECK_PORT and RAILCHECK_TIMEOUT must be whole numbers."
  zh: "RAILCHECK_PORT 和 RAILCHECK_TIMEOUT 必须是整数。"
busy:
  en: "{folder} is in use by process {pid}."
  zh: "{folder} 正被进程 {pid} 使用。"
other-script:
  en: "{folder} holds files that this script did not write. Name a new folder."
  zh: "{folder} 中有并非本脚本写入的文件。请指定新的文件夹。"
silent:
  en: "{host} did not answer, so its tests were left out. {cause}"
  zh: "{host} 无应答，已跳过其测试。{cause}"
port-taken:
  en: "set RAILCHECK_PORT, because another program listens on port"
  zh: "请设置 RAILCHECK_PORT，已有其他程序监听端口"
other-nic:
  en: "add a route for this NIC's source address, because its traffic would leave by"
  zh: "请为该网卡的源地址添加路由，否则其流量的出口将是"
progress:
  en: "Round {round} of {rounds}: {ran} ran, {failed} failed, {left} did not run"
  zh: "第 {round}/{rounds} 轮：完成 {ran} 个，失败 {failed} 个，未运行 {left} 个"
started:
  en: "Running {tool}. Hosts: {hosts}. Rounds: {rounds}."
  zh: "开始运行 {tool}。主机：{hosts} 台。轮次：{rounds}。"
stopping:
  en: Stopping the tests on the hosts. Run the same command to continue.
  zh: "正在停止各主机上的测试。再次运行同一命令即可继续。"
done:
  en: "In all, {ran} ran, {failed} failed and {left} did not run. Judge them with: railcheck verify PLAN {folder}"
  zh: "共完成 {ran} 个，失败 {failed} 个，未运行 {left} 个。判定结果请运行：railcheck verify PLAN {folder}"
run-again:
  en: The round files give each cause under @problem. Correct it and run the same command, which runs only those tests.
  zh: "各轮结果文件的 @problem 下列出了原因。排除后再次运行同一命令，只会补测这些测试。"
show-help:
  en: "List the runs in the output of traffic tools"
  zh: "列出打流工具输出中的各次测试"
no-tests:
  en: "none of these files holds the result of a traffic test"
  zh: "这些文件中都没有打流测试的结果"
