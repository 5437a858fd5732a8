# Titles and words that take no arguments. The sentences are in sheet.yaml.
title-report:
  en: Cabling verification and port mapping
  zh: 布线核验与端口映射表
title-mapping:
  en: Port mapping
  zh: 端口映射表
title-audit:
  en: Fabric audit
  zh: 网络巡检报告
sheet-summary:
  en: Summary
  zh: 概要
sheet-jobs:
  en: Fix list
  zh: 整改清单
sheet-mismatches:
  en: Mismatches
  zh: 不符项
sheet-findings:
  en: Findings
  zh: 问题清单
sheet-cables:
  en: Cables
  zh: 线缆表
sheet-devices:
  en: Devices
  zh: 设备清单
sheet-other-devices:
  en: Unplanned devices
  zh: 规划外设备
sheet-switch-ports:
  en: Switch ports
  zh: 交换机端口表
sheet-baseline:
  en: Port baseline
  zh: 端口基线
sheet-racks:
  en: Racks
  zh: 机柜立面图
sheet-parts:
  en: Parts
  zh: 物料清单
sheet-not-checked:
  en: Not checked
  zh: 未检查项
sheet-waivers:
  en: Waivers
  zh: 豁免项
sheet-inputs:
  en: Inputs
  zh: 输入文件
project:
  en: Project
  zh: 项目名称
site:
  en: Site
  zh: 项目地点
customer:
  en: Customer
  zh: 建设单位
contractor:
  en: Contractor
  zh: 施工单位
date:
  en: Date
  zh: 日期
scope:
  en: Scope
  zh: 范围
scope-all:
  en: Everything
  zh: 全部
verdict:
  en: Result
  zh: 结论
covers:
  en: The result covers
  zh: 结论涵盖
none:
  en: None
  zh: 无
planned:
  en: Planned
  zh: 规划总数
as-designed:
  en: AS PLANNED
  zh: 仅为规划
design:
  en: Design
  zh: 组网
ranks:
  en: Rank placement
  zh: Rank 分配
sign-off:
  en: Sign-off
  zh: 签字确认
name:
  en: Name
  zh: 姓名
signature:
  en: Signature
  zh: 签字
coverage:
  en: Coverage
  zh: 检查覆盖率
coverage-all:
  en: All checked
  zh: 全部检查
coverage-some:
  en: Partly checked
  zh: 部分检查
coverage-none:
  en: Not checked
  zh: 未检查
coverage-nothing:
  en: Nothing to check
  zh: 无检查对象
required:
  en: required
  zh: 必查项
limits:
  en: Limits used
  zh: 判定阈值
inputs:
  en: Inputs and their SHA-256 checksums
  zh: 输入文件及其 SHA-256 校验值
all-inputs:
  en: All files
  zh: 全部文件
input:
  en: Input
  zh: 类别
file:
  en: File
  zh: 文件
checksum:
  en: SHA-256
  zh: SHA-256
input-plan:
  en: Plan
  zh: 规划
input-evidence:
  en: Evidence
  zh: 证据
input-baseline:
  en: Baseline
  zh: 基线
input-inventory:
  en: Inventory
  zh: 设备地址表
input-site:
  en: Site file
  zh: 站点文件
input-profile:
  en: Profile
  zh: 判定配置
input-waivers:
  en: Waivers
  zh: 豁免项
waiver:
  en: Waiver
  zh: 豁免状态
reason:
  en: Reason
  zh: 理由
waiver-applied:
  en: Accepted
  zh: 已豁免
waiver-expired:
  en: Expired
  zh: 已到期
waiver-worse:
  en: Fault is worse
  zh: 故障已加重
waiver-unused:
  en: No such finding
  zh: 该问题已不存在
last-day:
  en: last day
  zh: 有效期至
waived:
  en: waived
  zh: 已豁免
status-ok:
  en: OK
  zh: 正确
status-miswired:
  en: Miswired
  zh: 错接
status-down:
  en: Down
  zh: 不通
status-degraded:
  en: Degraded
  zh: 劣化
status-unverified:
  en: Unverified
  zh: 未核实
status-pending:
  en: Pending
  zh: 待安装
status-unplanned:
  en: Unplanned
  zh: 规划外
status-seen:
  en: Seen
  zh: 已发现
done:
  en: Done
  zh: 完成
done-by:
  en: Done by
  zh: 处理人
job:
  en: Job
  zh: 任务号
what-to-do:
  en: What to do
  zh: 整改内容
why:
  en: Why
  zh: 原因
notes:
  en: Notes
  zh: 备注
severity:
  en: Severity
  zh: 级别
severity-error:
  en: Error
  zh: 错误
severity-warning:
  en: Warning
  zh: 警告
severity-info:
  en: Note
  zh: 提示
finding:
  en: Finding
  zh: 问题描述
finding-id:
  en: Finding id
  zh: 问题编号
found:
  en: What was found
  zh: 实际情况
plan-sheet:
  en: Plan sheet
  zh: 规划工作表
what-and-why:
  en: What was not checked, and why
  zh: 未检查的内容及原因
item:
  en: Item
  zh: 名称及规格
quantity:
  en: Quantity
  zh: 数量
# plan.Load knows the titles from here to read-at. That is how the cables and the devices load back.
end-device:
  en: device
  zh: 设备
end-port:
  en: port
  zh: 端口
end-rack:
  en: rack
  zh: 机柜
end-u:
  en: U
  zh: " U 位"
end-gpu:
  en: GPU
  zh: " GPU"
end-mac:
  en: MAC
  zh: " MAC"
end-ip:
  en: IP
  zh: " IP"
end-speed:
  en: speed
  zh: 速率
label:
  en: Label
  zh: 标签
speed:
  en: Speed
  zh: 速率
fec:
  en: FEC
  zh: FEC
mtu:
  en: MTU
  zh: MTU
network:
  en: Network
  zh: 网络
rail:
  en: Rail
  zh: 轨道
plane:
  en: Plane
  zh: 平面
unit:
  en: Unit
  zh: 单元
vlan:
  en: VLAN
  zh: VLAN
breakout:
  en: Breakout cable
  zh: 分支线缆
media:
  en: Media
  zh: 介质
length:
  en: Length (m)
  zh: 长度（米）
result:
  en: Check result
  zh: 核验结果
as-built:
  en: As built
  zh: 实际连接
seen-from:
  en: Seen from
  zh: 证据来源
checked-at:
  en: Checked at
  zh: 核验时间
plan-row:
  en: Plan row
  zh: 规划行
device:
  en: Device
  zh: 设备
role:
  en: Role
  zh: 角色
role-host:
  en: Host
  zh: 主机
role-leaf:
  en: Leaf
  zh: Leaf 交换机
role-spine:
  en: Spine
  zh: Spine 交换机
role-core:
  en: Core
  zh: Core 交换机
room:
  en: Room
  zh: 机房
rack:
  en: Rack
  zh: 机柜
u:
  en: U
  zh: U 位
height:
  en: Height (U)
  zh: 高度（U）
port-count:
  en: Port count
  zh: 端口数
address:
  en: Management address
  zh: 管理地址
platform:
  en: Platform
  zh: 平台
model:
  en: Model
  zh: 型号
serial:
  en: Serial number
  zh: 序列号
read-state:
  en: Read state
  zh: 采集状态
model-seen:
  en: Model seen
  zh: 实测型号
serial-seen:
  en: Serial seen
  zh: 实测序列号
software-seen:
  en: Software seen
  zh: 实测软件版本
read-at:
  en: Read at
  zh: 采集时间
as-planned:
  en: As planned
  zh: 与规划一致
row-not-read:
  en: Row not read
  zh: 该行未能读取
seen-both-ends:
  en: Both ends
  zh: 两端
seen-a:
  en: A end
  zh: A 端
seen-z:
  en: Z end
  zh: Z 端
seen-none:
  en: Neither end
  zh: 无
evidence-mac-table:
  en: MAC table
  zh: MAC 地址表
evidence-serial:
  en: cable serial
  zh: 线缆序列号
evidence-inferred:
  en: inferred
  zh: 推断
state-read:
  en: Read
  zh: 已采集
state-unreachable:
  en: No answer
  zh: 无响应
state-not-asked:
  en: Not read
  zh: 未采集
via-snmp:
  en: SNMP
  zh: SNMP
via-gnmi:
  en: gNMI
  zh: gNMI
via-ssh:
  en: SSH
  zh: SSH
via-local:
  en: Local
  zh: 本机采集
via-file:
  en: Saved output
  zh: 已保存的输出
via-user:
  en: User's table
  zh: 用户提供的表格
switch:
  en: Switch
  zh: 交换机
port:
  en: Port
  zh: 端口
use:
  en: Status
  zh: 状态
use-planned:
  en: In use
  zh: 已规划
use-free:
  en: Free
  zh: 空闲
use-free-unseen:
  en: Free in the plan
  zh: 规划中空闲
use-up:
  en: Up, not in the plan
  zh: 已连通，规划外
use-management:
  en: Management
  zh: 管理口
peer-device:
  en: Peer device
  zh: 对端设备
peer-port:
  en: Peer port
  zh: 对端端口
peer-rack:
  en: Peer rack
  zh: 对端机柜
found-peer:
  en: Found connected to
  zh: 实际连到
link:
  en: Link
  zh: 链路
link-up:
  en: Up
  zh: 连通
link-down:
  en: Down
  zh: 不通
port-optic_vendor:
  en: Optic vendor
  zh: 光模块厂商
port-optic_part:
  en: Optic part
  zh: 光模块型号
port-optic_serial:
  en: Optic serial
  zh: 光模块序列号
port-temperature_c:
  en: Temp. (°C)
  zh: 温度（°C）
port-rx_dbm:
  en: Rx power by lane (dBm)
  zh: 各通道收光（dBm）
port-tx_dbm:
  en: Tx power by lane (dBm)
  zh: 各通道发光（dBm）
port-pre_fec_ber:
  en: Pre-FEC BER
  zh: 纠前误码率
port-crc_errors:
  en: CRC errors
  zh: CRC 错误
port-symbol_errors:
  en: Symbol errors
  zh: 符号错误
port-fec_corrected:
  en: FEC corrected
  zh: FEC 已纠正
port-fec_uncorrectable:
  en: FEC uncorrectable
  zh: FEC 不可纠正
port-rx_errors:
  en: Rx errors
  zh: 接收错误
port-tx_errors:
  en: Tx errors
  zh: 发送错误
port-transitions:
  en: Link changes
  zh: 链路翻转
port-link_downs:
  en: Link downs
  zh: 链路中断
port-rx_bytes:
  en: Rx bytes
  zh: 接收字节
port-tx_bytes:
  en: Tx bytes
  zh: 发送字节
no-workbook:
  en: "only a plan that is one .xlsx file can be annotated; leave out --annotate, or make one with railcheck plan convert"
  zh: "只有单个 .xlsx 文件形式的规划才能添加核验列；请去掉 --annotate，或先用 railcheck plan convert 转换"
title-drift:
  en: Drift report
  zh: 变化报告
compared:
  en: Compared
  zh: 对比区间
sheet-changes:
  en: Changes and faults
  zh: 变更与故障
trend:
  en: Kind
  zh: 类别
trend-change:
  en: Change
  zh: 变更
trend-new:
  en: New fault
  zh: 新增故障
trend-open:
  en: Still open
  zh: 尚未修复
trend-fixed:
  en: Fixed
  zh: 已修复
since:
  en: First seen
  zh: 首次发现
sheet-slots:
  en: Server slots
  zh: 服务器槽位表
gpu:
  en: GPU
  zh: GPU
nic:
  en: NIC
  zh: 网卡
gpu-model:
  en: GPU model
  zh: GPU 型号
gpu-slot:
  en: GPU slot
  zh: GPU 槽位
gpu-address:
  en: GPU PCIe address
  zh: GPU PCIe 地址
gpu-link:
  en: GPU PCIe link
  zh: GPU PCIe 链路
gpu-numa:
  en: GPU NUMA
  zh: GPU NUMA
nic-model:
  en: NIC model
  zh: 网卡型号
nic-slot:
  en: NIC slot
  zh: 网卡槽位
nic-address:
  en: NIC PCIe address
  zh: 网卡 PCIe 地址
nic-link:
  en: NIC PCIe link
  zh: 网卡 PCIe 链路
nic-numa:
  en: NIC NUMA
  zh: 网卡 NUMA
cpus:
  en: Nearest CPUs
  zh: 就近 CPU
distance:
  en: GPU to NIC
  zh: GPU 到网卡
too-far:
  en: too far
  zh: 过远
far:
  en: far
  zh: 较远
panel-label:
  en: Panel label
  zh: 面板丝印
leaf-port:
  en: Leaf port
  zh: Leaf 端口
cable-result:
  en: Cable
  zh: 线缆状态
cards-from:
  en: Cards from
  zh: 板卡信息来源
from-host:
  en: The host
  zh: 主机实测
from-plan:
  en: The plan
  zh: 规划
sheet-affinity:
  en: Affinity
  zh: 亲和性
title-affinity:
  en: GPU-to-NIC affinity
  zh: GPU 与网卡亲和性
legend-near:
  en: "Near: PIX is through one PCIe switch, and PXB through several."
  zh: "近：PIX 经同一 PCIe 交换芯片，PXB 经多级交换芯片。"
legend-far:
  en: "Far: PHB is through one root complex, NODE within one NUMA node, and SYS between NUMA nodes."
  zh: "远：PHB 经同一根复合体，NODE 在同一 NUMA 节点内，SYS 跨 NUMA 节点。"
legend-marks:
  en: "* the GPU's NIC: that of its rail, else its nearest · ! the same, and farther than it should be · ? unknown"
  zh: "* 该 GPU 使用的网卡（所在轨道的网卡，无轨道时取最近的）· ! 同前，但距离过远 · ? 未知"
# plan.Load knows these three titles too.
end-a_panel_label:
  en: panel label
  zh: 面板丝印
end-a_pci_address:
  en: PCIe address
  zh: " PCIe 地址"
end-a_rdma_name:
  en: RDMA name
  zh: " RDMA 名称"
gap-id:
  en: "ID for a waiver"
  zh: "豁免用 ID"
networks:
  en: "Networks"
  zh: "各网络"
soak:
  en: "Soak"
  zh: "浸泡测试"
supervisor:
  en: "Supervisor"
  zh: "监理单位"
growth-seconds:
  en: "Soak: length (s)"
  zh: "浸泡时长（秒）"
growth-errors:
  en: "Soak: new errors"
  zh: "浸泡新增错误"
growth-drops:
  en: "Soak: new drops"
  zh: "浸泡新增丢包"
growth-pauses:
  en: "Soak: new pauses"
  zh: "浸泡新增暂停帧"
growth-marks:
  en: "Soak: new ECN marks"
  zh: "浸泡新增 ECN 标记"
growth-rx:
  en: "Soak: load in (Gbit/s)"
  zh: "浸泡接收负载（Gbit/s）"
growth-tx:
  en: "Soak: load out (Gbit/s)"
  zh: "浸泡发送负载（Gbit/s）"
