bad-file:
  en: "{file}: {cause}"
  zh: "{file}：{cause}"
bad-ca:
  en: "{file} holds no certificate in PEM form"
  zh: "{file} 中没有 PEM 格式的证书"
half-pair:
  en: a client certificate needs both --tls-cert and --tls-key
  zh: 使用客户端证书时须同时指定 --tls-cert 和 --tls-key
bad-pair:
  en: "cannot use the client certificate {cert} with the key {key}: {cause}"
  zh: 无法使用客户端证书 {cert} 和私钥 {key}：{cause}
not-tls:
  en: the gNMI port does not speak TLS; check the port, or pass --plaintext
  zh: gNMI 端口未启用 TLS；请检查端口，或使用 --plaintext
untrusted:
  en: the gNMI certificate is not trusted ({detail}); pass its CA with --tls-ca, and its name with --tls-server-name if that is not the address
  zh: gNMI 证书不受信任（{detail}）；请用 --tls-ca 指定其 CA，证书名称与地址不同时再加上 --tls-server-name
client-certificate:
  en: the gNMI server wants a client certificate that it trusts; pass --tls-cert and --tls-key
  zh: gNMI 服务端要求受其信任的客户端证书；请指定 --tls-cert 和 --tls-key
handshake:
  en: the TLS handshake failed ({detail}); check that this is the gNMI port and that it allows TLS 1.2 or later
  zh: TLS 握手失败（{detail}）；请确认这是 gNMI 端口，且支持 TLS 1.2 及以上版本
no-greeting:
  en: the device hung up before gNMI began; check the port, and whether it needs TLS or a client certificate
  zh: gNMI 会话尚未建立，设备即断开连接；请检查端口，以及是否需要 TLS 或客户端证书
login:
  en: gNMI refused the login; check the user and the password
  zh: gNMI 拒绝登录；请核对用户名和密码
permission:
  en: gNMI denied the request ({detail}); give this account read permission for gNMI
  zh: gNMI 拒绝了请求（{detail}）；请为该账号授予通过 gNMI 读取状态的权限
declined:
  en: "gNMI declined the request ({code}: {detail}); check that the device's OpenConfig or native models are turned on"
  zh: gNMI 未接受请求（{code}：{detail}）；请确认设备已启用 OpenConfig 或原生模型
empty:
  en: gNMI gave nothing for {path}; check that the feature and its model are turned on
  zh: gNMI 未返回 {path} 的任何数据；请确认该功能及其模型已启用
garbled:
  en: the gNMI reply for {path} is not valid JSON; read the device over SNMP or SSH
  zh: "{path} 的 gNMI 应答不是有效的 JSON；请改用 SNMP 或 SSH 采集该设备"
no-model:
  en: the device answers gNMI but has none of the models that railcheck reads; read it over SSH or SNMP
  zh: 设备可响应 gNMI，但不支持 railcheck 能读取的任何模型；请改用 SSH 或 SNMP
not-offered:
  en: the device does not give this over gNMI; add SSH or SNMP to --via
  zh: 设备未通过 gNMI 提供此项数据；请在 --via 中加上 SSH 或 SNMP
silent:
  en: gNMI did not answer for {path} in time; raise --timeout
  zh: gNMI 未及时返回 {path}；请调大 --timeout
no-sync:
  en: the gNMI stream for {path} never said that it was complete, so none of it was used; raise --timeout, or use SSH or SNMP
  zh: "{path} 的 gNMI 数据流始终未发出同步完成标志，其内容未被采用；请调大 --timeout，或改用 SSH 或 SNMP"
cut-short:
  en: the gNMI reply for {path} broke off, so none of it was used; try again, or use SSH or SNMP
  zh: "{path} 的 gNMI 应答中途中断，其内容未被采用；请重试，或改用 SSH 或 SNMP"
too-large:
  en: a gNMI reply passed the limit of {limit} MiB; use SSH or SNMP for this device
  zh: gNMI 应答超过 {limit} MiB 的上限；请改用 SSH 或 SNMP 采集该设备
lldp-off:
  en: LLDP is turned off on the device; turn it on
  zh: 设备未开启 LLDP；请开启
unnamed-counters:
  en: these SONiC counters are keyed by object id; save COUNTERS_PORT_NAME_MAP in the same file, or ask for COUNTERS/Ethernet*
  zh: 这些 SONiC 计数器以对象 ID 为键；请把 COUNTERS_PORT_NAME_MAP 存入同一文件，或改为读取 COUNTERS/Ethernet*
saved-cut:
  en: the gNMI reply is cut short or is not valid JSON; save it again
  zh: gNMI 应答不完整或不是有效的 JSON；请重新保存
saved-nothing:
  en: the gNMI reply holds nothing that railcheck reads; ask for /lldp, /interfaces or /components
  zh: gNMI 应答中没有 railcheck 可用的数据；请读取 /lldp、/interfaces 或 /components
saved-version:
  en: this release reads gNMI captures of the format {known}
  zh: 本版本只能读取 {known} 格式的 gNMI 原始数据
saved-notification:
  en: a gNMI notification cannot be decoded ({detail})
  zh: 无法解码 gNMI 通知（{detail}）
