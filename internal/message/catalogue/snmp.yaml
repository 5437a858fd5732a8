no-community:
  en: SNMP needs a community (at most 127 bytes); set RAILCHECK_SNMP_COMMUNITY, or pass --credentials or --snmp-user
  zh: SNMP 需要团体名（不超过 127 字节）；请设置 RAILCHECK_SNMP_COMMUNITY，或使用 --credentials、--snmp-user
no-password:
  en: SNMPv3 with this protocol needs a password; set {variable}
  zh: SNMPv3 使用该算法时需要密码；请设置 {variable}
unknown-protocol:
  en: '"{name}" is not an SNMPv3 protocol here; the choices are {known}'
  zh: “{name}”不是此处可用的 SNMPv3 算法；可选的有 {known}
silent:
  en: no SNMP reply after 3 tries; check the community and the device's access list
  zh: SNMP 请求 3 次均无应答；请检查团体名和设备的访问控制列表
went-silent:
  en: the SNMP agent stopped answering, or time ran out; raise --timeout
  zh: SNMP 代理不再应答或采集超时；请调大 --timeout
refused:
  en: nothing listens for SNMP there; turn the agent on, and check the address and VRF that it listens on
  zh: 该地址上没有 SNMP 服务；请开启 SNMP 代理，并检查其监听的地址和 VRF
garbled:
  en: the SNMP reply was cut off or garbled; check the path's MTU, and that the agent speaks v2c or v3
  zh: SNMP 应答被截断或无法解码；请检查路径 MTU，并确认代理支持 v2c 或 v3
unknown-user:
  en: the device does not know this SNMPv3 user; check --snmp-user
  zh: 设备上没有该 SNMPv3 用户；请检查 --snmp-user
wrong-auth:
  en: SNMPv3 authentication failed; check --snmp-user, --snmp-auth and the authentication password
  zh: SNMPv3 认证失败；请检查 --snmp-user、--snmp-auth 和认证密码
wrong-privacy:
  en: the SNMPv3 agent is there but could not read the request; check --snmp-priv, the privacy password and the context
  zh: SNMPv3 代理在线，但无法解读请求；请检查 --snmp-priv、加密密码和上下文
wrong-level:
  en: this SNMPv3 user has another security level; give the passwords that it was created with, and no others
  zh: 该 SNMPv3 用户的安全级别不符；请只提供创建该用户时设置的密码
not-authorised:
  en: the SNMP agent does not let this user read; check the user's group, view and security level
  zh: SNMP 代理不允许该用户读取；请检查其所属组、视图和安全级别
narrow-view:
  en: the SNMP view shows neither interfaces nor LLDP; add 1.3.6.1.2.1 and 1.0.8802 to it
  zh: SNMP 视图中既没有接口也没有 LLDP；请把 1.3.6.1.2.1 和 1.0.8802 加入视图
no-interfaces:
  en: SNMP gives no interface table; add 1.3.6.1.2.1 to the view
  zh: SNMP 未提供接口表；请把 1.3.6.1.2.1 加入视图
no-lldp:
  en: LLDP is not available over SNMP; turn LLDP on (lldpd needs -x), and add 1.0.8802 to the SNMP view
  zh: 无法通过 SNMP 获取 LLDP；请开启 LLDP（lldpd 需加 -x），并把 1.0.8802 加入 SNMP 视图
no-counters:
  en: SNMP gives no error counters on this device
  zh: 该设备未通过 SNMP 提供错误计数
no-optics:
  en: SNMP gives no optics on this device; read them over SSH or gNMI
  zh: 该设备未通过 SNMP 提供光模块信息；请改用 SSH 或 gNMI 采集
no-neighbor-rows:
  en: the walk has no row of the neighbour table; if the device has neighbours, walk all of 1.0.8802.1.1.2
  zh: walk 结果中没有邻居表的任何行；如设备确有邻居，请完整遍历 1.0.8802.1.1.2
odd-index:
  en: the agent indexes its neighbours in a way that the LLDP MIB does not allow; read them over SSH
  zh: 代理的邻居表索引不符合 LLDP MIB；请改用 SSH 采集
unresolved:
  en: the agent does not say which interface is behind LLDP port {ports}; read its neighbours over SSH
  zh: 代理未说明 LLDP 端口 {ports} 对应哪个接口；请改用 SSH 采集邻居
dropped:
  en: the device has dropped neighbours for lack of room; raise its LLDP neighbour limit
  zh: 设备曾因空间不足而丢弃邻居；请调高其 LLDP 邻居数上限
changing:
  en: the neighbours kept changing while they were read; try again
  zh: 采集过程中邻居表不断变化；请重试
vanished:
  en: the table vanished after {oid}, as it does when part of the agent restarts or is too slow; try again
  zh: 表在 {oid} 之后消失，代理的某个部分可能已重启或响应过慢；请重试
error-status:
  en: the SNMP agent answered {status} after {oid}, so the table stops short; read this device over SSH or gNMI
  zh: SNMP 代理在 {oid} 之后返回 {status}，表格不完整；请改用 SSH 或 gNMI 采集该设备
loop:
  en: the SNMP agent's OIDs go round in a loop after {oid}; read this device over SSH or gNMI
  zh: SNMP 代理返回的 OID 在 {oid} 之后出现循环；请改用 SSH 或 gNMI 采集该设备
endless:
  en: the SNMP table {oid} passes the limit of {rows:n} rows or {size} MiB
  zh: SNMP 表 {oid} 超过了 {rows:n} 行或 {size} MiB 的上限
walk-ends:
  en: the walk ends inside this table, so rows may be missing
  zh: walk 结果在该表中途结束，可能缺少部分行
walk-useless:
  en: the walk holds neither LLDP nor interfaces; walk 1.0.8802.1.1.2, 1.3.6.1.2.1.2 and 1.3.6.1.2.1.31 with -On
  zh: walk 结果中既没有 LLDP 也没有接口；请用 -On 遍历 1.0.8802.1.1.2、1.3.6.1.2.1.2 和 1.3.6.1.2.1.31
