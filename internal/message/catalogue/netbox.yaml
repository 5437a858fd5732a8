missing-page:
  en: "a page is missing: only {found} of the list's {count} records are here; put every page in one folder"
  zh: 缺少分页：该列表共 {count} 条记录，这里只有 {found} 条；请把所有分页放在同一个文件夹中
missing-last-page:
  en: the last page of the list is missing; put every page in one folder
  zh: 缺少该列表的最后一页；请把所有分页放在同一个文件夹中
incomplete:
  en: "The plan is incomplete. {place}: {cause}"
  zh: 规划不完整。{place}：{cause}
list-changed:
  en: "the server gave only {found} of the list's {count} records; it may have been edited meanwhile, so try again"
  zh: 该列表共 {count} 条记录，服务器只返回了 {found} 条；期间可能有人修改过，请重试
other-list:
  en: this reply lists no cables, interfaces, devices or panel ports
  zh: 该响应中没有线缆、接口、设备或配线架端口
unknown-panel:
  en: the cable goes to the panel "{panel}", whose ports are not known; save the reply of /api/dcim/front-ports/ in the same folder
  zh: 该线缆接到配线架“{panel}”，但其端口对应关系未知；请把 /api/dcim/front-ports/ 的响应保存到同一个文件夹中
unpaired:
  en: the cable has several ends, and does not say which lane goes to which; give each leg of a breakout its own interface
  zh: 该线缆有多个端点，但未说明各通道的对应关系；请为分支线缆的每条分支建立单独的接口
fans-out:
  en: "{port} leads to several interfaces; give each leg of a breakout its own interface"
  zh: "{port} 通向多个接口；请为分支线缆的每条分支建立单独的接口"
brief:
  en: the reply does not give the ends of its cables; save it again without ?brief or ?fields
  zh: 该响应没有给出线缆的两端；请去掉 ?brief 或 ?fields 后重新保存
two-versions:
  en: "the replies disagree about the cable #{id}; take the older ones out of the folder"
  zh: "各响应对线缆 #{id} 的描述不一致；请把较旧的响应移出文件夹"
no-name:
  en: an end of the cable has no device name or no port name; name the device, or ask Nautobot with ?depth=2
  zh: 线缆的一端缺少设备名或端口名；请为设备命名，或在查询 Nautobot 时加上 ?depth=2
same-name:
  en: two devices are named {device}; read one site at a time, for example with ?site=hall3
  zh: 有两台设备都叫 {device}；请每次只读取一个站点，例如加上 ?site=hall3
bad-address:
  en: write the server as netbox+https://HOST/?FILTER, with no user or password; the token goes in RAILCHECK_NETBOX_TOKEN
  zh: 服务器地址应写作 netbox+https://主机/?过滤条件，不含用户名和密码；令牌请放在 RAILCHECK_NETBOX_TOKEN 中
redirected:
  en: the server redirects to {address}, and the token goes only to the server that you name; if you trust that address, name it instead
  zh: 服务器重定向到 {address}，而令牌只会发给你指定的服务器；如果该地址可信，请直接指定它
denied:
  en: the server refused access (HTTP {status}); set RAILCHECK_NETBOX_TOKEN to a token that may view {list}
  zh: 服务器拒绝访问（HTTP {status}）；请把 RAILCHECK_NETBOX_TOKEN 设为有权查看 {list} 的令牌
bad-filter:
  en: "the server did not accept the filter: {reply}"
  zh: 服务器不接受该过滤条件：{reply}
status:
  en: the server answered with HTTP {status}
  zh: 服务器返回 HTTP {status}
not-a-list:
  en: the answer is not a list from NetBox or Nautobot; check the address, and that it does not lead to a login page
  zh: 返回的内容不是 NetBox 或 Nautobot 的列表；请检查地址，并确认前面没有登录页面
pages-repeat:
  en: the server's link to the next page leads to no new records
  zh: 服务器给出的下一页链接没有带来新的记录
export-help:
  en: "Write the cables as a CSV file for NetBox's bulk import\n\nWith only a plan, every cable has the status planned. With evidence, the cables are written as they were found.\nrailcheck never writes to the server."
  zh: "将线缆写成 NetBox 批量导入用的 CSV 文件\n\n只给出规划时，所有线缆的状态都是 planned；给出证据时，按实际连接写出。\nrailcheck 从不向服务器写入任何内容。"
export-unseen:
  en: "{count} {count|cable was|cables were} not seen; the file has the status planned there"
  zh: 有 {count} 根线缆未被看到；文件中它们的状态为 planned
export-left-out:
  en: "{count} {count|cable is|cables are} left out, because an end has no name or another cable was found in its port"
  zh: 有 {count} 根线缆未写入：其一端没有名称，或其端口上发现了另一根线缆
