serve:
  en: |-
    Keep reading the fabric, and serve the report as a live board

    A rack that someone has open on the board is read most often. When you save the plan, the board reloads it.
    Open the link that it prints: the link holds the access token. On any address but loopback, it serves HTTPS.
  zh: |-
    持续读取网络，并以实时看板提供报告

    有人打开的机柜优先、高频读取，其余设备轮流读取。保存规划表后自动重新加载。
    看板须凭令牌访问，令牌包含在打印出的链接中。监听环回以外的地址时使用 HTTPS。
flag-serve:
  en: "run the live board on the simulated fabric, where you can do the jobs"
  zh: "在模拟网络上运行实时看板，可以动手完成任务"
flag-listen:
  en: "the `address` and port to serve the board on; :8080 is every address"
  zh: "看板监听的`地址`和端口；:8080 表示全部地址"
flag-https-cert:
  en: "serve HTTPS with the certificate in this PEM `file`, and not the board's own"
  zh: "用该 PEM `文件`中的证书提供 HTTPS，而不用看板自己生成的证书"
flag-https-key:
  en: "the PEM `file` with the key of --https-cert"
  zh: "--https-cert 对应私钥的 PEM `文件`"
flag-host-name:
  en: a DNS `name` under which browsers may open the board
  zh: "浏览器访问看板所用的`域名`"
flag-min-interval:
  en: the shortest `time` between two reads of a device; a rack that someone has open is read this often
  zh: 读取同一设备的最短`间隔`；有人打开的机柜按此间隔读取
flag-interval:
  en: the `time` between two reads of the devices in other racks
  zh: 其余机柜设备的读取`间隔`
flag-state:
  en: "the `folder` for the board's state (default: the plan's name and .board, in the current folder)"
  zh: "保存看板状态的`目录`（默认：当前目录下，规划表文件名加 .board）"
started:
  en: "Watching {cables:n} {cables|cable|cables}. Each device is read at most once in {gap}. Ctrl-C stops. The board is at:"
  zh: "正在监视 {cables:n} 根线缆；同一设备两次读取至少间隔 {gap}。按 Ctrl-C 停止。看板地址："
pace:
  en: A rack that someone has open is read every {open}, and the others every {rest}.
  zh: 有人打开的机柜每 {open}读取一次，其余设备每 {rest}读取一次。
unencrypted:
  en: "the token and the report cross the network unencrypted; use --plain-http only behind a proxy that adds HTTPS"
  zh: "令牌和报告将以明文在网络上传输；请仅在提供 HTTPS 的代理之后使用 --plain-http"
bad-intervals:
  en: "--min-interval must be at least {least}, and --interval at least --min-interval"
  zh: "--min-interval 不得小于 {least}，且 --interval 不得小于 --min-interval"
half-a-pair:
  en: give both --https-cert and --https-key
  zh: "--https-cert 和 --https-key 必须同时给出"
bad-certificate:
  en: "cannot use the certificate {cert} with the key {key}: {cause}"
  zh: "无法使用证书 {cert} 及私钥 {key}：{cause}"
cannot-listen:
  en: "cannot listen on {address}: {cause}; choose another address with --listen"
  zh: "无法监听 {address}：{cause}；请用 --listen 另选地址"
no-state-folder:
  en: "cannot make the folder {folder} for the board's state: {cause}; choose another with --state"
  zh: "无法创建看板状态目录 {folder}：{cause}；请用 --state 另选目录"
cannot-save:
  en: "The board's state is not being saved: {file}: {cause}"
  zh: "看板状态未能保存：{file}：{cause}"
cannot-recall:
  en: "{file} cannot be read, and was renamed: {cause}"
  zh: "无法读取 {file}，已将其改名保留：{cause}"
plan-broken:
  en: "The plan was not reloaded, and the last good one is still in use: {cause}"
  zh: "规划表未能重新加载，仍沿用上一份可用的规划：{cause}"
reloaded:
  en: "The plan was reloaded: {count:n} {count|cable|cables}."
  zh: "规划表已重新加载：共 {count:n} 根线缆。"
foreign-host:
  en: "The board does not answer to this host name. Use its address, or start it with --host-name."
  zh: "看板不接受该主机名。请改用 IP 地址，或启动时加 --host-name。"
needs-token:
  en: "This board needs its current link. Ask the person who runs it for the link or QR code that railcheck printed."
  zh: "访问看板需要当前的链接。请向看板管理员索取 railcheck 打印的链接或二维码。"
full:
  en: "The board already has {count} viewers."
  zh: "看板已有 {count} 个页面在线，达到上限。"
bad-recheck:
  en: "Send a JSON object whose \"devices\" lists 1 to {count} names."
  zh: "请发送 JSON 对象，其 \"devices\" 须列出 1 至 {count} 个设备名。"
not-in-inventory:
  en: "None of these devices is in the inventory."
  zh: "这些设备都不在设备清单中。"
cable-broke:
  en: "{a} – {z} was right and is now {status}."
  zh: "{a} – {z} 原本正确，现为{status}。"
cable-miswired:
  en: "{a} – {z} is {status}."
  zh: "{a} – {z} 现为{status}。"
cable-degraded:
  en: "{a} – {z} is in place, but {status}."
  zh: "{a} – {z} 位置正确，但链路{status}。"
cable-right:
  en: "{a} – {z} is now {status}."
  zh: "{a} – {z} 现已{status}。"
cables-broke:
  en: "{device}: {count:n} cables that were right have broken."
  zh: "{device}：{count:n} 根原本正确的线缆出现故障。"
cables-miswired:
  en: "{device}: {count:n} cables are miswired."
  zh: "{device}：{count:n} 根线缆错接。"
cables-degraded:
  en: "{device}: {count:n} cables are in place, but degraded."
  zh: "{device}：{count:n} 根线缆位置正确，但链路劣化。"
cables-right:
  en: "{device}: {count:n} cables are now right."
  zh: "{device}：{count:n} 根线缆现已正确。"
device-silent:
  en: "{device} stopped answering."
  zh: "{device} 不再应答。"
device-answering:
  en: "{device} is answering again."
  zh: "{device} 已恢复应答。"
devices-silent:
  en: "{count:n} devices stopped answering, {device} among them."
  zh: "{device} 等 {count:n} 台设备不再应答。"
devices-answering:
  en: "{count:n} devices are answering again, {device} among them."
  zh: "{device} 等 {count:n} 台设备已恢复应答。"
flag-plain-http:
  en: "serve plain HTTP on an address other than loopback, for use behind a proxy"
  zh: 在环回以外的地址上提供明文 HTTP，供代理之后使用
plain-and-certificate:
  en: "--plain-http and --https-cert contradict each other; give one"
  zh: "--plain-http 与 --https-cert 互相矛盾；请只给出一个"
fingerprint:
  en: "SHA-256 fingerprint of the certificate: {fingerprint}"
  zh: "证书的 SHA-256 指纹：{fingerprint}"
self-signed:
  en: The board made this certificate itself, so each browser warns once. Continue if it shows the same fingerprint.
  zh: "该证书由看板自行生成，每个浏览器首次访问时会给出警告。若显示的指纹一致，即可继续访问。"
state-in:
  en: "The board's history and token are in {folder}."
  zh: "看板的历史记录和令牌保存在 {folder}。"
state-in-use:
  en: "another board is already running with its state in {folder}; use that board, stop it, or choose another folder with --state"
  zh: "已有另一个看板在使用状态目录 {folder}；请使用该看板、先将其停止，或用 --state 另选目录"
state-of-another:
  en: "{folder} holds the board of another plan, inventory or scope; choose another folder with --state. If it is the same hall, delete {file} and start again"
  zh: "{folder} 中是另一份规划表、设备清单或范围的看板状态；请用 --state 另选目录。若确为同一机房，请删除 {file} 后重新启动"
not-reloaded:
  en: "The plan was not reloaded. The last good one is still in use."
  zh: "规划表未能重新加载，仍沿用上一份可用的规划。"
not-saving:
  en: "The board's history is not being saved."
  zh: "看板的历史记录未能保存。"
rows-refused:
  en: "{count:n} {count|row|rows} of the plan could not be read, so cables may be missing here."
  zh: "规划表有 {count:n} 行无法读取，此处可能缺少线缆。"
did-not-answer:
  en: "{devices} did not answer."
  zh: "{devices} 没有应答。"
