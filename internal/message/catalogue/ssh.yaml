exit-status:
  en: it ended with status {status}
  zh: 命令以状态码 {status} 结束
not-understood:
  en: 'the reply to "{command}" was not understood ({cause}); check the platform, or report it with the output of collect --raw'
  zh: 无法识别“{command}”的输出（{cause}）；请核对平台，或附上 collect --raw 的输出反馈此问题
sudo-refused:
  en: 'sudo refused "{command}" ({text}); add the sudoers lines of docs/access.md'
  zh: sudo 拒绝执行“{command}”（{text}）；请按 docs/access.md 添加 sudoers 配置
needs-root:
  en: '"{command}" needs root; pass --sudo'
  zh: “{command}”需要 root 权限；请加上 --sudo
not-permitted:
  en: 'the account may not run "{command}" ({text}); give it a role that can read'
  zh: 该账号无权执行“{command}”（{text}）；请为其分配只读角色
lldp-off:
  en: LLDP seems to be off ({text}); turn it on, or on Linux install and start lldpd
  zh: LLDP 可能未开启（{text}）；请开启 LLDP，Linux 上请安装并启动 lldpd
command-failed:
  en: '"{command}" failed on the device ({text})'
  zh: “{command}”在设备上执行失败（{text}）
lacks-command:
  en: 'the device does not offer "{command}" ({text})'
  zh: 设备不支持“{command}”（{text}）
nothing:
  en: '"{command}" printed nothing'
  zh: “{command}”没有任何输出
nothing-maybe-root:
  en: '"{command}" printed nothing; an ordinary user needs --sudo and its sudoers line'
  zh: “{command}”没有任何输出；普通用户需要 --sudo 及对应的 sudoers 配置
no-shell:
  en: no shell answered, so the device does not run {platform}; correct the platform, or leave it empty to have it detected
  zh: 设备没有可用的 shell，不是 {platform} 平台；请更正平台，或留空以自动识别
no-session:
  en: the login worked, but the device opened no session; check its limit on sessions, and that the account has a shell
  zh: 登录成功但无法建立会话；请检查设备的会话数限制，以及该账号是否有命令行权限
unknown-platform:
  en: 'the platform behind the prompt "{prompt}" was not recognised; name one of {known} in the inventory, or use SNMP'
  zh: 无法识别提示符“{prompt}”对应的平台；请在设备清单中指定 {known} 之一，或改用 SNMP
too-large:
  en: the device sent more than the limit of {limit} MiB
  zh: 设备发送的数据超过 {limit} MiB 的上限
no-algorithm:
  en: the device offers only SSH algorithms that railcheck does not use ({offered}); turn on newer ones, or use SNMP
  zh: 设备只提供 railcheck 不支持的 SSH 算法（{offered}）；请启用较新的算法，或改用 SNMP
handshake:
  en: the SSH handshake failed ({cause}); check that this is the SSH port
  zh: SSH 握手失败（{cause}）；请确认该端口是 SSH 端口
bad-jump:
  en: a jump host is written [user@]host[:port], with commas between several
  zh: 跳板机应写作 [用户@]主机[:端口]，多个之间用逗号分隔
proxy-command:
  en: the SSH configuration gives a ProxyCommand, which railcheck does not run; use ProxyJump or --jump, or pass --ssh-config none
  zh: SSH 配置中使用了 ProxyCommand，而 railcheck 不会执行它；请改用 ProxyJump 或 --jump，或指定 --ssh-config none
jump-loop:
  en: the jump hosts of the SSH configuration lead in a circle
  zh: SSH 配置中的跳板机构成了循环
at-jump:
  en: "jump host {host}: {cause}"
  zh: 跳板机 {host}：{cause}
jump-prohibited:
  en: the jump host forwards no connections; set AllowTcpForwarding there, or run railcheck on it
  zh: 跳板机禁止端口转发；请在其上开启 AllowTcpForwarding，或直接在跳板机上运行 railcheck
jump-no-route:
  en: the jump host cannot reach the device ({text}); check its power, its management cable and its address
  zh: 跳板机无法访问该设备（{text}）；请检查电源、管理网线和地址
question:
  en: 'the login asks "{text}", which railcheck cannot answer; use a key, or an account that needs only a password'
  zh: 登录时被问到“{text}”，railcheck 无法作答；请改用密钥，或使用只需密码的账号
wrong-password:
  en: the password for {user} was refused; check the user name and the password
  zh: 用户 {user} 的密码被拒绝；请核对用户名和密码
wrong-key:
  en: no SSH key was accepted for {user}; pass --ssh-key or --ask-password, or set RAILCHECK_PASSWORD
  zh: 用户 {user} 没有可用的 SSH 密钥；请使用 --ssh-key 或 --ask-password，或设置 RAILCHECK_PASSWORD
keys-only:
  en: the device takes no passwords, and no SSH key was accepted for {user}; pass --ssh-key
  zh: 设备不接受密码登录，且用户 {user} 没有可用的 SSH 密钥；请使用 --ssh-key
key-locked:
  en: the key needs a passphrase; set RAILCHECK_SSH_KEY_PASSPHRASE, or add the key to your agent
  zh: 该密钥需要口令；请设置 RAILCHECK_SSH_KEY_PASSPHRASE，或将密钥加入 ssh-agent
wrong-passphrase:
  en: the passphrase does not open the key
  zh: 口令不正确，无法打开该密钥
not-a-key:
  en: this is not a private key in OpenSSH or PEM format; PuTTYgen can export one
  zh: 该文件不是 OpenSSH 或 PEM 格式的私钥；可用 PuTTYgen 导出
bad-config:
  en: "{file} cannot be followed ({cause}); pass another file with --ssh-config, or --ssh-config none"
  zh: 无法使用 {file}（{cause}）；请用 --ssh-config 指定其他文件，或指定 --ssh-config none
key-revoked:
  en: the host key {fingerprint} is marked as revoked; give the device a new key
  zh: 主机密钥 {fingerprint} 已被吊销；请为设备生成新密钥
key-changed:
  en: "the host key {fingerprint} is not the one on file; if the device was replaced or reinstalled, run: ssh-keygen -R '{host}' -f '{file}'"
  zh: "主机密钥 {fingerprint} 与记录不符；如果设备已更换或重装，请执行：ssh-keygen -R '{host}' -f '{file}'"
key-unknown:
  en: the host key {fingerprint} is not in {file}; add it, or pass --accept-new-host-keys
  zh: "{file} 中没有主机密钥 {fingerprint}；请添加该密钥，或加上 --accept-new-host-keys"
key-not-recorded:
  en: the new host key could not be written to {file} ({cause}); name another file with --known-hosts
  zh: 无法将新的主机密钥写入 {file}（{cause}）；请用 --known-hosts 指定其他文件
