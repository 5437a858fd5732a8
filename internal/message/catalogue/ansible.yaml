program:
  en: this inventory is a program or a plugin's settings, and railcheck runs neither; save the output of ansible-inventory --list and give that file
  zh: 该清单是程序或插件配置，railcheck 不会运行它们；请保存 ansible-inventory --list 的输出，并改用该文件
encrypted:
  en: this inventory is encrypted with Ansible Vault, which railcheck does not open; give a file with only the names and addresses
  zh: 该清单已用 Ansible Vault 加密，railcheck 不会解密；请提供只含名称和地址的文件
loop:
  en: the group {group} contains itself
  zh: 分组 {group} 包含了它自己
bad-section:
  en: "write a section as [group], [group:vars] or [group:children]"
  zh: "段落标题应写作 [分组]、[分组:vars] 或 [分组:children]"
bad-variable:
  en: write each variable as key=value, with quotes around a value that has spaces
  zh: 每个变量应写作 key=value；值中有空格时请加引号
bad-range:
  en: "write a range as Ansible does, with a colon and the lower end first: leaf[01:16]"
  zh: "范围应按 Ansible 的写法，用冒号分隔且小的在前：leaf[01:16]"
bad-host:
  en: this is not the name of a host; variables follow a host's name, or go under [group:vars]
  zh: "这不是有效的主机名；变量应写在主机名之后，或写在 [分组:vars] 之下"
bad-group:
  en: this is not an Ansible group, which has hosts, children and vars
  zh: 这不是 Ansible 分组；分组下应为 hosts、children 和 vars
address-unknown:
  en: "ansible_host is a template or is encrypted for {count} {count|device|devices}, such as {device}; railcheck uses the name as the address"
  zh: 有 {count} 台设备（例如 {device}）的 ansible_host 是模板或已加密；railcheck 改用设备名作为地址
show-help:
  en: "List the devices of an inventory, with their addresses and platforms\n\nReads a CSV file, an Ansible inventory in INI or YAML, or the saved output of ansible-inventory --list.\nIt contacts no device, runs nothing and shows no password."
  zh: "列出设备清单中的设备及其地址和平台\n\n可读取 CSV 文件、INI 或 YAML 格式的 Ansible 清单，或保存下来的 ansible-inventory --list 输出。\n它不连接任何设备，不运行任何程序，也不显示密码。"
