package heading

// The tables of header names. A header is compared in lower case without spaces or punctuation, and whole,
// because one often contains another: A端设备所在机柜 is a rack, not a device.
// A new kind of sheet is usually a few more words here.

// sideWords name an end. They may stand before or after a field's word, alone for the device, or in the row above.
var sideWords = [2]string{
	A: "a aend enda sidea terminationa atermination aside source src from start local near nearend left origin endpointa endpoint1 end1 side1 pointa apoint " +
		"本端 a端 源 源端 起始 起始端 起点 本地 近端 始端 下联 本侧 a侧 起端 首端 甲端 下端",
	Z: "z b zend bend endz endb sideb terminationb btermination sidez zside bside destination dest dst to end remote peer far farend " +
		"right target neighbor neighbour endpointb endpointz endpoint2 end2 side2 pointb pointz bpoint zpoint " +
		"connectedto connectsto connected lldpneighbor " +
		"对端 z端 b端 目的 目的端 目标 目标端 终点 终止 远端 末端 對端 上联 对侧 b侧 z侧 宿 宿端 止端 终止端 尾端 乙端 上端 对接",
}

// numberedWords name an end when a letter or a number follows them, as in "Device A Port" and "Switch 2 Rack".
const numberedWords = "device switch node host equipment 设备 交换机"

// nounWords name an end by what stands there, as in "Server, Server port, Leaf, Leaf port".
const nounWords = "host server node switch leaf spine core tor gpuserver 服务器 主机 交换机"

// fieldWords lists each field's headers, the most telling first. A field that is not one of the plan's
// columns is a hint that the table reader acts on.
var fieldWords = map[string]string{
	Device: "device devicename hostname nodename systemname sysname system equipment equipmentname dev name " +
		"devicehostname elementname " +
		"设备 设备名称 设备名 主机名 主机名称 节点名称 节点 网元 网元名称 名称 設備 設備名稱 设备主机名 设备命名 主機名稱 主機名",
	Port: "port portname interface interfacename deviceport deviceinterface physicalport hcaport nicport " +
		"portnumber portno portnum portid " +
		"intf iface ifname int if nic hca nicname netdev " +
		"端口 端口名称 端口号 物理端口 接口 接口名称 接口号 物理接口 设备端口 设备接口 网口 网卡端口 网卡 端口编号 接口编号 端口名 接口名 网卡名称 网口名称 物理端口号 連接埠 埠 端口號",
	"role": "role devicerole tier function 角色 设备角色 网络角色 层级",
	"room": "room hall datahall 机房 所在机房 设备所在机房 设备机房",
	"rack": "rack rackname rackid rackno racknumber cabinet cab 机柜 机柜号 机柜编号 机架 机架号 所在机柜 设备所在机柜 设备机柜 " +
		"机柜名称 机柜位置 機櫃",
	"u":          "u ru rackunit racku uposition rackposition position shelfu uheight elevation u位 起始u位 所在u位 设备所在u位 设备u位",
	"height":     "height 高度 设备高度",
	"port_count": "portcount numberofports radix 端口数 端口数量",
	"address": "address mgmtip managementip mgmtaddress managementaddress managementipaddress mgmtipv4 oobip primaryip primaryipv4 " +
		"管理地址 管理ip 管理ip地址 带外ip 带外地址",
	"platform": "platform os nos 平台 操作系统",
	"model":    "model devicemodel hwsku 型号 设备型号",
	"serial":   "serial serialnumber serialno sn servicetag 序列号 设备序列号 设备sn",
	Domain: "nvlinkdomain nvldomain nvl72domain nvlinkdomainid nvlinkdomainname nvlinkpartition nvlinkclique clique scaleupdomain " +
		"gpudomain acceleratordomain superpodid supernode supernodeid domain " +
		"超节点 超节点id 超节点编号 超节点名称 超节点号 所属超节点 超節點 nvlink域 nvl域 所属nvlink域 高速互联域",
	"mac": "mac macaddress mac地址",
	"ip":  "ip ipaddress ipv4 ip地址 互联ip 互联地址 接口ip",
	"gpu": "gpu gpuindex gpuid gpu编号",

	"speed":   "speed linkspeed portspeed bandwidth rate 速率 端口速率 链路速率 带宽",
	"fec":     "fec fecmode fec模式",
	"mtu":     "mtu",
	"network": "network fabric 网络 网络类型 所属网络 网络平面 网络名称",
	"rail":    "rail railid railindex 轨道 轨道号",
	"plane":   "plane 平面",
	"unit":    "unit scalableunit su pod 单元",
	"vlan":    "vlan vlanid",
	"label":   "label cablelabel 标签 线缆标签",
	"cable":   "cable breakoutcable 分支线缆",
	"media": "media cabletype mediatype 介质 线缆类型 线缆规格 线缆型号 介质类型 光纤类型 光缆类型 跳线类型 " +
		"线材 线材类型 线型 线缆种类 线缆 光纤规格 fibertype fibretype cablemodel cablespec",
	"length":      "length cablelength 长度 线缆长度 线长 光纤长度 跳线长度",
	"panel_cords": "panelcords",

	Slot:        "slot tray name2 linecard 槽位 槽位号 板卡",
	Type:        "type devicetype 类型 设备类型",
	Termination: "terminationtype",
	Location:    "location devicelocation 位置 设备位置",
	LengthUnit:  "lengthunit",
	Status:      "status statusname 状态",
	Result:      "checkresult 核验结果",
	Purpose:     "linktype 链路类型",
	Enabled:     "nodeinterfaceenabled",
	RowKind:     "rowkind",
	cableID:     "cableid cableno cablenumber 线缆编号 线号",
	FrontPort:   "frontport front 前端口 前面板端口",
	RearPort:    "rearport rear 后端口 后面板端口",
	Position:    "rearportposition 后端口位置",
	panel:       "panel patchpanel 配线架",
	// What a report says of a cable is no part of the plan.
	ignored: "asbuilt checkedat checkdetail seenfrom planrow readstate readat softwareseen modelseen serialseen " +
		"实际连接 核验时间 核验说明 证据来源 规划行 采集状态 采集时间 实测软件版本 实测型号 实测序列号",
}

// irregular are the headers that are not a side's word beside a field's.
var irregular = map[string]word{
	"terminationa": {side: A, field: Port, netBox: true}, "terminationb": {side: Z, field: Port, netBox: true},
	"本端a": {side: A, field: Port, netBox: true}, "对端b": {side: Z, field: Port, netBox: true},
	"terminationatype": {side: A, field: Termination}, "terminationbtype": {side: Z, field: Termination},
	"terminationaname": {side: A, field: Port}, "terminationbname": {side: Z, field: Port},
	"sideaname": {side: A, field: Port}, "sidebname": {side: Z, field: Port},
	"leafipaddress": {side: None, field: "ip"},
	"device1":       {side: A, field: Device}, "device2": {side: Z, field: Device},
	"node1": {side: A, field: Device}, "node2": {side: Z, field: Device},
	"switch1": {side: A, field: Device}, "switch2": {side: Z, field: Device},
	"设备1": {side: A, field: Device}, "设备2": {side: Z, field: Device},
	"端口1": {side: A, field: Port}, "端口2": {side: Z, field: Port},
	"port1": {side: A, field: Port}, "port2": {side: Z, field: Port},
	"interface1": {side: A, field: Port}, "interface2": {side: Z, field: Port},
}

// unitWords may follow the header of a speed or a length, as in "Speed (Gb/s)" or "length_ft".
const unitWords = "mbps gbps mbs gbs mbits gbits g m cm mm ft feet meters metres 米"

// endFields belong to one end, and linkFields to the whole link. Speed may be either.
const (
	endFields = " device port role room rack u height port_count address platform model serial domain mac ip gpu " +
		"speed slot type termination location "
	linkFields = " speed fec mtu network rail plane unit vlan label cable media length panel_cords length_unit status " +
		"result purpose enabled row_kind cable_id "
)

// Domain is the one field of a device whose column need not name an end, because only hosts have it.
const Domain = "domain"
