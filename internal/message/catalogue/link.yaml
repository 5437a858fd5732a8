count:
  en: "{count:n}"
  zh: "{count:n}"
at-least:
  en: "at least {count:n}"
  zh: "至少 {count:n}"
within:
  en: "in {interval}"
  zh: "{interval}内"
since-earlier:
  en: "since the earlier reading"
  zh: "自上次读取以来"
check-speed:
  en: "speed"
  zh: "速率"
check-fec:
  en: "FEC mode"
  zh: "FEC 模式"
check-mtu:
  en: "MTU"
  zh: "MTU"
check-errors:
  en: "error counters"
  zh: "错误计数"
check-ber:
  en: "pre-FEC BER"
  zh: "纠前误码率"
check-flaps:
  en: "flaps"
  zh: "链路闪断"
check-optics:
  en: optical power
  zh: "光功率"
check-modules:
  en: "module types"
  zh: "模块类型"
check-lag:
  en: "LAG members"
  zh: "聚合成员"
check-lossless:
  en: "PFC/ECN"
  zh: "PFC/ECN"
check-traffic:
  en: "errors under traffic"
  zh: "带流量的误码"
check-fresh:
  en: "age of evidence"
  zh: "证据时效"
speed-plan:
  en: "{port} runs at {speed}; the plan says {planned}."
  zh: "{port} 速率为 {speed}，规划为 {planned}。"
speed-before:
  en: "{port} runs at {speed}; it ran at {before} before."
  zh: "{port} 速率为 {speed}，此前为 {before}。"
speed-peers:
  en: "{port} to {far} runs at {speed}; similar links run at {usual}."
  zh: "{port} 至 {far} 速率为 {speed}，同类链路为 {usual}。"
fec-plan:
  en: "{port} has FEC {fec}; the plan says {planned}."
  zh: "{port} 的 FEC 为 {fec}，规划为 {planned}。"
mtu-plan:
  en: "{port} has MTU {mtu}; the plan says {planned}."
  zh: "{port} 的 MTU 为 {mtu}，规划为 {planned}。"
mtu-header:
  en: "{port} counts the header in its MTU of {mtu}, which leaves {payload} bytes; {far} sends {needed}."
  zh: "{port} 的 MTU {mtu} 含帧头，净荷仅 {payload} 字节，而 {far} 发送 {needed} 字节。"
lag-idle:
  en: "{port} is up, but carries no traffic for {lag}."
  zh: "{port} 已 up，但未在 {lag} 中转发流量。"
lag-left:
  en: "{port} is no longer a member of {lag}."
  zh: "{port} 已不再是 {lag} 的成员。"
feature-peers:
  en: "{port} has {feature} {own}; similar ports have it {usual}."
  zh: "{port} 的 {feature} 为 {own}，同类端口为 {usual}。"
new-crc:
  en: "{amount} new CRC {count|error|errors}"
  zh: "{amount} 个 CRC 错误"
new-symbol:
  en: "{amount} new symbol {count|error|errors}"
  zh: "{amount} 个符号错误"
new-uncorrectable:
  en: "{amount} new uncorrectable FEC {count|error|errors}"
  zh: "{amount} 个 FEC 不可纠错误"
new-recovery:
  en: "{amount} new link {count|recovery|recoveries}"
  zh: "{amount} 次链路恢复"
new-receive:
  en: "{amount} new receive {count|error|errors}"
  zh: "{amount} 个接收错误"
total-crc:
  en: "{amount} CRC {count|error|errors}"
  zh: "{amount} 个 CRC 错误"
total-symbol:
  en: "{amount} symbol {count|error|errors}"
  zh: "{amount} 个符号错误"
total-uncorrectable:
  en: "{amount} uncorrectable FEC {count|error|errors}"
  zh: "{amount} 个 FEC 不可纠错误"
total-recovery:
  en: "{amount} link {count|recovery|recoveries}"
  zh: "{amount} 次链路恢复"
total-receive:
  en: "{amount} receive {count|error|errors}"
  zh: "{amount} 个接收错误"
errors:
  en: "{port} had {errors} {period}; the limit is {limit:n}."
  zh: "{port} {period}新增 {errors}；限值为 {limit:n}。"
errors-replugged:
  en: "{port} had {errors} {period}, but its cable was replugged in that time. Read it again with --soak."
  zh: "{port} {period}新增 {errors}，但期间线缆被插拔过。请用 --soak 重新检查。"
errors-restarted:
  en: "{port} had {errors} {period}, but the far end restarted in that time. Read it again with --soak."
  zh: "{port} {period}新增 {errors}，但期间对端重启过。请用 --soak 重新检查。"
errors-reset:
  en: "{port} had {errors} {period}, across a restart or a clearing of its counters. Read it again with --soak."
  zh: "{port} {period}新增 {errors}，期间设备重启过或计数被清零。请用 --soak 重新检查。"
errors-once:
  en: "{port} has counted {errors}, which may be old. To see if they grow, use --soak or --baseline, or Recheck on a board."
  zh: "{port} 累计 {errors}，可能是历史计数。请用 --soak 或 --baseline 查看是否增长，或在看板上复查。"
histogram:
  en: "{port} had {count:n} {count|codeword|codewords} with {bin} or more corrected symbols {period}."
  zh: "{port} {period}有 {count:n} 个码字的纠错符号数达到 {bin} 个或以上。"
ber-read:
  en: "{port} has a pre-FEC BER of {ber}; the limit is {limit}."
  zh: "{port} 的纠前误码率为 {ber}，门限为 {limit}。"
dirty-lane:
  en: "Lane {lane} alone is noisy and weak, which points to a dirty connector."
  zh: "仅通道 {lane} 误码高且光弱，多为接头脏污。"
flaps:
  en: "{port} went down {amount} {count|time|times} {period}; {limit}."
  zh: "{port} {period}闪断 {amount} 次；{limit}。"
power-rx-low:
  en: "{port} receives {power} dBm on lane {lane}, below its module's alarm at {limit}."
  zh: "{port} 通道 {lane} 收光 {power} dBm，低于模块告警门限 {limit}。"
power-rx-high:
  en: "{port} receives {power} dBm on lane {lane}, above its module's alarm at {limit}."
  zh: "{port} 通道 {lane} 收光 {power} dBm，高于模块告警门限 {limit}。"
power-rx-weak:
  en: "{port} receives only {power} dBm on lane {lane}; it should be above {limit}."
  zh: "{port} 通道 {lane} 收光仅 {power} dBm，应高于 {limit}。"
rx-spread:
  en: "{port} receives {gap} dB less on lane {lane} than on lane {other}; the limit is {limit}."
  zh: "{port} 通道 {lane} 的收光比通道 {other} 低 {gap} dB；限值为 {limit}。"
power-tx:
  en: "{port} sends {power} dBm on lane {lane}, past its module's alarm at {limit}."
  zh: "{port} 通道 {lane} 发光 {power} dBm，超出模块告警门限 {limit}。"
hot:
  en: "The module in {port} is at {degrees} °C; the limit is {limit}."
  zh: "{port} 的模块温度为 {degrees} °C，门限为 {limit}。"
media-plan:
  en: "{port} holds {module}; the plan says {planned}."
  zh: "{port} 所插为 {module}，规划为 {planned}。"
reach:
  en: "The module in {port} reaches {reach} m; the plan's cable is {planned} m long."
  zh: "{port} 的模块传输距离为 {reach} 米，规划线长为 {planned} 米。"
length:
  en: "The cable in {port} is {length} m long; the plan says {planned} m."
  zh: "{port} 的线缆长 {length} 米，规划为 {planned} 米。"
job:
  en: "{device} {ports}: {task}."
  zh: "{device} {ports}：{task}。"
task-reseat:
  en: "reseat the cable at both ends, and replace it if that does not help"
  zh: "重新插拔线缆两端，无效则更换"
task-clean-or-replace:
  en: "clean or replace the cable"
  zh: "清洁或更换线缆"
task-replace-cable:
  en: "reseat or replace the cable"
  zh: "重新插拔或更换线缆"
task-clean:
  en: "clean the connectors at both ends"
  zh: "清洁两端的光纤接头"
task-cool:
  en: "clear the airflow, and replace the module if it stays hot"
  zh: "疏通风道，温度仍高则更换模块"
task-replace-module:
  en: "replace the module"
  zh: "更换模块"
task-set-speed:
  en: "set the speed to {setting} at both ends"
  zh: "将两端速率设为 {setting}"
task-set-fec:
  en: "set FEC to {setting}"
  zh: "将 FEC 设为 {setting}"
task-set-mtu:
  en: "set the MTU to {setting}"
  zh: "将 MTU 设为 {setting}"
advice-reseat:
  en: Reseat the cable if this continues.
  zh: "如持续出现，请重新插拔线缆。"
advice-clean-or-replace:
  en: "Clean or replace the cable if this gets worse."
  zh: "如继续恶化，请清洁或更换线缆。"
advice-replace-cable:
  en: "Reseat or replace the cable if this gets worse."
  zh: "如继续恶化，请重新插拔或更换线缆。"
advice-clean:
  en: "Cleaning the connectors may help."
  zh: "建议清洁光纤接头。"
advice-cool:
  en: "Check the airflow."
  zh: "请检查风道。"
advice-replace-module:
  en: One of the modules does not support a higher speed.
  zh: "所用模块不支持更高速率。"
advice-set-speed:
  en: "Check the speed that is set at both ends."
  zh: "请检查两端配置的速率。"
advice-set-mtu:
  en: Check that this is intended.
  zh: "请确认是否有意如此。"
advice-rejoin-lag:
  en: "Check the LAG and LACP settings at both ends."
  zh: "请检查两端的聚合与 LACP 配置。"
advice-set-pfc:
  en: Use the same PFC settings along the path.
  zh: "请统一路径上的 PFC 配置。"
advice-set-ecn:
  en: Use the same ECN settings along the path.
  zh: "请统一路径上的 ECN 配置。"
new-integrity:
  en: "{amount} new link integrity {count|error|errors}"
  zh: "{amount} 个链路完整性错误"
new-rx-discard:
  en: "{amount} new {count|discard|discards} on receiving"
  zh: "{amount} 个接收丢包"
new-tx-discard:
  en: "{amount} new {count|discard|discards} on sending"
  zh: "{amount} 个发送丢包"
new-transmit:
  en: "{amount} new transmit {count|error|errors}"
  zh: "{amount} 个发送错误"
total-integrity:
  en: "{amount} link integrity {count|error|errors}"
  zh: "{amount} 个链路完整性错误"
total-rx-discard:
  en: "{amount} {count|discard|discards} on receiving"
  zh: "{amount} 个接收丢包"
total-tx-discard:
  en: "{amount} {count|discard|discards} on sending"
  zh: "{amount} 个发送丢包"
total-transmit:
  en: "{amount} transmit {count|error|errors}"
  zh: "{amount} 个发送错误"
total-link-down:
  en: "{amount} {count|link-down|link-downs}"
  zh: "{amount} 次链路断开"
saturated:
  en: "{port} has counted {errors}. A counter at its maximum has stopped, and hides new faults. Clear the port's counters (on InfiniBand: perfquery -R LID PORT) and read it again."
  zh: "{port} 已累计 {errors}。计数器达到上限后不再增长，会掩盖新的故障。请清零该端口的计数器（InfiniBand：perfquery -R LID PORT）后重新读取。"
histogram-once:
  en: "{port} has counted {count:n} {count|codeword|codewords} with {bin} or more corrected symbols, which may be old. To see if they grow, use --soak or --baseline, or Recheck on a board."
  zh: "{port} 累计有 {count:n} 个码字的纠错符号数达到 {bin} 个或以上，可能是旧的计数。请用 --soak 或 --baseline 查看是否增长，或在看板上复查。"
ber-at-least:
  en: "{port} has a pre-FEC BER of at least {ber}, estimated from the codewords that FEC corrected; the limit is {limit}."
  zh: "按 FEC 已纠正的码字数推算，{port} 的纠前误码率至少为 {ber}，门限为 {limit}。"
diagnosis:
  en: "The firmware of {port} reports: {diagnosis}."
  zh: "{port} 的固件报告：{diagnosis}。"
rx-standard:
  en: "{port} receives {power} dBm on lane {lane}. Its module gives no usable alarm threshold, and the limit for {standard} is {limit}."
  zh: "{port} 通道 {lane} 的接收光功率为 {power} dBm。该模块没有可用的告警门限，{standard} 低于 {limit} 即不合格。"
power-rx-strong:
  en: "{port} receives {power} dBm on lane {lane}, above its module's warning at {limit}."
  zh: "{port} 通道 {lane} 的接收光功率为 {power} dBm，高于模块的预警门限 {limit}。"
rx-dark:
  en: "{port} receives no light on lane {lane}, which is in use."
  zh: "{port} 的通道 {lane} 正在使用，但收不到光。"
tx-dark:
  en: "{port} sends no light on lane {lane}, which is in use."
  zh: "{port} 的通道 {lane} 正在使用，但不发光。"
power-tx-weak:
  en: "{port} sends only {power} dBm on lane {lane}; a receiver of its kind needs {limit}."
  zh: "{port} 通道 {lane} 的发送光功率仅为 {power} dBm，同类接收端需要 {limit}。"
power-tx-warning:
  en: "{port} sends {power} dBm on lane {lane}, past its module's warning at {limit}."
  zh: "{port} 通道 {lane} 的发送光功率为 {power} dBm，超出模块的预警门限 {limit}。"
no-light-limit:
  en: "The light at {ports} was not judged: the module states no usable low alarm, and its standard is not known. Name the standard, such as 400G-DR4, in the plan's media column."
  zh: "{ports} 的光功率未作判定：模块没有可用的低告警门限，其标准也未知。请在规划表的 media 列写明标准，例如 400G-DR4。"
state-initialize:
  en: "{port} has a link but is stuck in Initialize, so it carries no data."
  zh: "{port} 物理链路已通，但停留在 Initialize 状态，无法传输数据。"
state-armed:
  en: "{port} has a link but is stuck in Armed, so it carries no data. The subnet manager has not made it active."
  zh: "{port} 物理链路已通，但停留在 Armed 状态，无法传输数据。子网管理器尚未将其激活。"
state-no-lid:
  en: "{port} has a link but no LID from the subnet manager, so it carries no data."
  zh: "{port} 物理链路已通，但子网管理器没有为其分配 LID，无法传输数据。"
no-manager:
  en: "No subnet manager has brought up the subnet of {device}. None of its {count:n} links is active, so they carry no data."
  zh: "{device} 所在的子网没有子网管理器。其 {count:n} 条链路均未激活，无法传输数据。"
start-manager:
  en: "Start a subnet manager for the subnet of {device}: opensm, UFM or a managed switch's own."
  zh: "为 {device} 所在的子网启动子网管理器：opensm、UFM 或管理型交换机自带的子网管理器。"
task-activate:
  en: "see in the subnet manager's log why the link is not active, and have it sweep again"
  zh: "在子网管理器日志中查明链路未激活的原因，并让其重新扫描"
advice-activate:
  en: "See the subnet manager's log."
  zh: "请查看子网管理器日志。"
task-find-loss:
  en: "find why packets are lost: check for congestion, and check PFC, ECN and the MTU"
  zh: "查明丢包原因：检查是否拥塞，并检查 PFC、ECN 和 MTU"
advice-find-loss:
  en: "Check for congestion, and check PFC, ECN and the MTU."
  zh: "请检查是否拥塞，并检查 PFC、ECN 和 MTU。"
losses:
  en: "{port} had {errors} {period}; the {count|limit is|limits are} {limits}."
  zh: "{port} {period}新增 {errors}；{count|限值|限值分别}为 {limits}。"
flaps-a-day:
  en: "the limit is {limit} a day"
  zh: "限值为每天 {limit} 次"
flaps-in-soak:
  en: "a soak allows none"
  zh: "浸泡测试中不允许闪断"
down-together:
  en: "{alike:n} of the {links:n} links of {device} each went down about {count:n} {count|time|times} {period}"
  zh: "{device} 的 {links:n} 条链路中有 {alike:n} 条{period}各闪断约 {count:n} 次"
restarted:
  en: "{seen}, and it has been up for only {uptime}."
  zh: "{seen}，且该设备仅运行了 {uptime}。"
restart-likely:
  en: "{seen}. Its uptime was not read, but it probably restarted: so many cables seldom fail together."
  zh: "{seen}。未读到其运行时间，但多半是设备重启：这么多线缆很少同时出故障。"
job-restarting:
  en: "{place}: find why it {count|restarted|keeps restarting}: check its power feeds, its temperature and its log. Leave its cables alone."
  zh: "{place}：请查明设备{count|重启|反复重启}的原因：检查供电、温度和日志。无需动线缆。"
advice-restarting:
  en: "The device at one end has restarted: check its power feeds and its log."
  zh: "链路一端的设备发生过重启：请检查其供电和日志。"
also:
  en: "{first}; also {next}"
  zh: "{first}；另外，{next}"
at-port:
  en: "at {port}, {task}"
  zh: "在 {port} 处{task}"
