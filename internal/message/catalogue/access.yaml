flag-inventory:
  en: "read the devices in this `FILE` now: an Ansible inventory, or CSV with the columns device and address"
  zh: "立即采集该文件（`FILE`）中的设备：Ansible 清单，或含 device 和 address 列的 CSV"
flag-credentials:
  en: "YAML `FILE` of logins, with overrides by group"
  zh: "保存登录凭据的 YAML 文件（`FILE`），可按分组覆盖"
flag-via:
  en: "`TRANSPORTS` to read, out of snmp, gnmi and ssh (default: those that have credentials)"
  zh: "采集方式（`TRANSPORTS`），可选 snmp、gnmi、ssh（默认使用已有凭据的方式）"
flag-user:
  en: "`NAME` to log in with over SSH and gNMI; the password comes from RAILCHECK_PASSWORD or a prompt"
  zh: "SSH 和 gNMI 的用户名（`NAME`）；密码来自 RAILCHECK_PASSWORD 或交互输入"
flag-ask-password:
  en: prompt for the SSH and gNMI password
  zh: 交互输入 SSH 和 gNMI 的密码
flag-ssh-key:
  en: "`FILE` of an SSH private key"
  zh: "SSH 私钥文件（`FILE`）"
flag-jump:
  en: "reach devices through this SSH jump `HOST`, written [user@]host[:port]"
  zh: "经由该 SSH 跳板机（`HOST`）访问设备，写法为 [用户@]主机[:端口]"
flag-known-hosts:
  en: "`FILE` of SSH host keys (default: OpenSSH's)"
  zh: "SSH 主机密钥文件（`FILE`，默认与 OpenSSH 相同）"
flag-accept-new-host-keys:
  en: trust and record the keys of hosts not seen before; a changed key is still refused
  zh: 信任并记录首次连接的主机密钥；密钥发生变化时仍会拒绝
flag-ssh-config:
  en: "OpenSSH configuration `FILE` to follow, or none (default: ~/.ssh/config)"
  zh: "要使用的 OpenSSH 配置文件（`FILE`），none 表示不使用（默认 ~/.ssh/config）"
flag-sudo:
  en: run the commands that need root through sudo -n
  zh: 通过 sudo -n 执行需要 root 权限的命令
flag-snmp-user:
  en: "SNMPv3 user `NAME`; without it, v2c uses RAILCHECK_SNMP_COMMUNITY"
  zh: "SNMPv3 用户名（`NAME`）；不指定则使用 v2c 和 RAILCHECK_SNMP_COMMUNITY"
flag-snmp-auth:
  en: "SNMPv3 authentication `PROTOCOL`: MD5, SHA (default), SHA224, SHA256, SHA384 or SHA512"
  zh: "SNMPv3 认证算法（`PROTOCOL`）：MD5、SHA（默认）、SHA224、SHA256、SHA384 或 SHA512"
flag-snmp-priv:
  en: "SNMPv3 privacy `PROTOCOL`: DES, AES (default), AES192, AES256, AES192C or AES256C"
  zh: "SNMPv3 加密算法（`PROTOCOL`）：DES、AES（默认）、AES192、AES256、AES192C 或 AES256C"
flag-snmp-context:
  en: "SNMPv3 context `NAME`"
  zh: "SNMPv3 上下文名称（`NAME`）"
flag-tls-ca:
  en: "`FILE` of the CA that signed the gNMI servers' certificates"
  zh: "签发 gNMI 服务端证书的 CA 文件（`FILE`）"
flag-tls-cert:
  en: "`FILE` of a client certificate for gNMI"
  zh: "gNMI 客户端证书文件（`FILE`）"
flag-tls-key:
  en: "`FILE` of the client certificate's key"
  zh: "客户端证书的私钥文件（`FILE`）"
flag-tls-server-name:
  en: "`NAME` to expect in gNMI certificates, in place of the address"
  zh: "gNMI 证书中应有的名称（`NAME`），用于代替设备地址"
flag-tls-skip-verify:
  en: accept any gNMI certificate
  zh: 不校验 gNMI 证书
flag-plaintext:
  en: use gNMI without TLS; the password travels in the clear
  zh: gNMI 不使用 TLS；密码将以明文传输
flag-timeout:
  en: time that each device is given
  zh: 每台设备的采集时限
flag-parallel:
  en: how many devices are read at once
  zh: 同时采集的设备数
no-devices:
  en: there are no devices to read; pass --inventory or a plan
  zh: 没有可采集的设备；请指定 --inventory 或布线规划
readable:
  en: "{file} holds secrets and anyone on this machine can read it; run chmod 600 on it"
  zh: "{file} 含有密码，而本机所有用户都能读取；请对它执行 chmod 600"
no-terminal:
  en: --ask-password needs a terminal; set RAILCHECK_PASSWORD instead
  zh: --ask-password 需要在终端中使用；请改为设置 RAILCHECK_PASSWORD
ask-password:
  en: "Password (empty to use keys only): "
  zh: 密码（留空则只使用密钥）：
ask-passphrase:
  en: "Passphrase for {file}: "
  zh: "{file} 的口令："
ask-community:
  en: "SNMP community: "
  zh: SNMP 团体名：
ask-auth:
  en: "SNMPv3 authentication password: "
  zh: SNMPv3 认证密码：
ask-priv:
  en: "SNMPv3 privacy password (empty for none): "
  zh: SNMPv3 加密密码（不加密则留空）：
interrupted:
  en: Interrupted. Keeping what has been read; press Ctrl-C again to quit at once.
  zh: 已中断。已采集的内容会保留；再按一次 Ctrl-C 可立即退出。
