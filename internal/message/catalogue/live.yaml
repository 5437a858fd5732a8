in-file:
  en: "{file}: {cause}"
  zh: "{file}：{cause}"
in-row:
  en: "row {row}: {cause}"
  zh: "第 {row} 行：{cause}"
file-too-large:
  en: the file is larger than the limit of {limit} MiB
  zh: 文件超过 {limit} MiB 的上限
inventory-header:
  en: no row names the columns device and address; add that header
  zh: 没有哪一行包含 device 和 address 两个列名；请添加表头
inventory-quote:
  en: a quotation mark is out of place or never closed
  zh: 引号位置不对或没有闭合
inventory-long:
  en: "it lists more than the limit of {limit:n} devices"
  zh: "设备数量超过 {limit:n} 台的上限"
inventory-empty:
  en: it lists no device
  zh: 其中没有任何设备
inventory-device:
  en: the device has no name
  zh: 缺少设备名
bad-address:
  en: '"{address}" is not an address; write a host name or an IP address, with :port if needed'
  zh: “{address}”不是有效地址；请填写主机名或 IP 地址，必要时加上 :端口
unknown-transport:
  en: '"{name}" is not a transport; the transports are {known}'
  zh: “{name}”不是可用的采集方式；可用的有 {known}
port-needs-via:
  en: "{device}: the address {address} has a port, but several transports apply; name one in the row's via column or with --via"
  zh: "{device}：地址 {address} 带有端口，却对应多种采集方式；请在该行的 via 列或用 --via 指定一种"
no-row-for-via:
  en: no row of the inventory can be read by {via}; check its via column
  zh: 设备清单中没有可通过 {via} 采集的行；请检查 via 列
not-by-via:
  en: the inventory reaches it only by {via}, which --via leaves out
  zh: 设备清单只允许通过 {via} 采集，而 --via 未包含该方式
no-credentials:
  en: no credentials were given; set RAILCHECK_SNMP_COMMUNITY, or pass --user, --snmp-user or --credentials
  zh: 未提供登录凭据；请设置 RAILCHECK_SNMP_COMMUNITY，或使用 --user、--snmp-user 或 --credentials
negative:
  en: --timeout and --parallel cannot be negative
  zh: --timeout 和 --parallel 不能为负数
credentials-syntax:
  en: 'line {line}: expected "key: value"; put a password with punctuation in single quotes'
  zh: "第 {line} 行：应为“键: 值”的形式；含标点的密码请用单引号括起来"
credentials-format:
  en: "line {line}: this release reads the format {known}"
  zh: 第 {line} 行：本版本只能读取 {known} 格式
credentials-key:
  en: "line {line}: unknown key; the keys are {known}"
  zh: 第 {line} 行：未知的键；可用的键有 {known}
credentials-text:
  en: "line {line}: {key} needs a value in plain text; put it in single quotes"
  zh: 第 {line} 行：{key} 的值必须是文本；请用单引号括起来
credentials-bool:
  en: "line {line}: {key} must be true or false"
  zh: 第 {line} 行：{key} 只能是 true 或 false
interrupted:
  en: the run was stopped before the device was read
  zh: 尚未读完该设备，运行即被中止
unresolved:
  en: the name {host} does not resolve; give the device's address in the inventory
  zh: 无法解析主机名 {host}；请在设备清单中填写该设备的地址
refused:
  en: connection refused; check that the service is turned on, and on this port
  zh: 连接被拒绝；请确认服务已开启且端口正确
no-route:
  en: no route to the device; check its power, its management cable and its address
  zh: 没有到该设备的路由；请检查电源、管理网线和地址
timeout:
  en: it timed out; check the address and the device's access list, or raise --timeout
  zh: 等待应答超时；请检查地址和设备的访问控制列表，或调大 --timeout
hung-up:
  en: the device hung up midway; check its limit on sessions and try again
  zh: 设备中途断开了连接；请检查其会话数限制后重试
crashed:
  en: railcheck could not handle the reply ({cause}); please report this
  zh: railcheck 无法处理该应答（{cause}）；请反馈此问题
password-stopped:
  en: not tried, because {count} devices refused this password and more could lock the account; check the password
  zh: 已有 {count} 台设备拒绝该密码，为避免账号被锁定，不再尝试；请核对密码
password-resting:
  en: the device refused this password, so railcheck waits {wait} before it tries again; check the password
  zh: 设备拒绝了该密码，{wait}内不再重试；请核对密码
