flag-inventory:
  en: "read the devices in this `file` now: an Ansible inventory, or CSV with the columns device and address"
  zh: 立即采集该`文件`中的设备：Ansible 清单，或含 device 和 address 列的 CSV
flag-credentials:
  en: a YAML `file` of users, passwords and keys, for all devices or by group
  zh: 保存用户名、密码和密钥的 YAML `文件`，可按分组设置
flag-via:
  en: "the `protocols` to use: any of snmp, gnmi and ssh (default: those that have credentials)"
  zh: 采集所用的`协议`：snmp、gnmi、ssh 中的任意几个（默认使用已有凭据的协议）
flag-user:
  en: the user `name` for SSH and gNMI; the password comes from RAILCHECK_PASSWORD or --ask-password
  zh: SSH 和 gNMI 的`用户名`；密码来自 RAILCHECK_PASSWORD 或 --ask-password
flag-ask-password:
  en: prompt for the SSH and gNMI password
  zh: 交互输入 SSH 和 gNMI 的密码
flag-ssh-key:
  en: the SSH private key `file`
  zh: SSH 私钥`文件`
flag-jump:
  en: reach devices through this SSH jump `host`, written [user@]host[:port]
  zh: 经由该 SSH `跳板机`访问设备，写法为 [用户@]主机[:端口]
flag-known-hosts:
  en: "the `file` of SSH host keys (default: OpenSSH's)"
  zh: SSH 主机密钥`文件`（默认与 OpenSSH 相同）
flag-accept-new-host-keys:
  en: trust and record the keys of hosts not seen before; a changed key is still refused
  zh: 信任并记录首次连接的主机密钥；密钥发生变化时仍会拒绝
flag-ssh-config:
  en: "the OpenSSH configuration `file`, or none (default: ~/.ssh/config)"
  zh: OpenSSH 配置`文件`，none 表示不使用（默认 ~/.ssh/config）
flag-sudo:
  en: run the commands that need root through sudo -n
  zh: 通过 sudo -n 执行需要 root 权限的命令
flag-snmp-user:
  en: the SNMPv3 user `name`; without it, v2c is used, with RAILCHECK_SNMP_COMMUNITY
  zh: SNMPv3 `用户名`；不指定则使用 v2c 和 RAILCHECK_SNMP_COMMUNITY
flag-snmp-auth:
  en: "the SNMPv3 authentication `protocol`: MD5, SHA (default), SHA224, SHA256, SHA384 or SHA512"
  zh: SNMPv3 认证`算法`：MD5、SHA（默认）、SHA224、SHA256、SHA384 或 SHA512
flag-snmp-priv:
  en: "the SNMPv3 privacy `protocol`: DES, AES (default), AES192, AES256, AES192C or AES256C"
  zh: SNMPv3 加密`算法`：DES、AES（默认）、AES192、AES256、AES192C 或 AES256C
flag-snmp-context:
  en: the SNMPv3 context `name`
  zh: SNMPv3 上下文`名称`
flag-tls-ca:
  en: the CA certificate `file` for checking gNMI servers
  zh: 用于校验 gNMI 服务端的 CA 证书`文件`
flag-tls-cert:
  en: the client certificate `file` for gNMI
  zh: gNMI 客户端证书`文件`
flag-tls-key:
  en: the key `file` of the client certificate
  zh: 客户端证书的私钥`文件`
flag-tls-server-name:
  en: "the `name` to expect in gNMI certificates (default: the device's address)"
  zh: gNMI 证书中应有的`名称`（默认为设备地址）
flag-tls-skip-verify:
  en: accept any gNMI certificate
  zh: 不校验 gNMI 证书
flag-plaintext:
  en: use gNMI without TLS; the password is sent unencrypted
  zh: gNMI 不使用 TLS；密码将以明文传输
flag-timeout:
  en: the `time` limit for reading one device
  zh: 每台设备的采集`时限`
flag-parallel:
  en: the `number` of devices to read at once
  zh: 同时采集的设备`数量`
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
