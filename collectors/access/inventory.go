package access

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/hostlist"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/internal/textfile"
)

const (
	maxInventoryBytes = 64 << 20
	maxTargets        = 1_000_000
)

// Target is a device to read. A device may have several, one for each transport.
type Target struct {
	Device string
	// Address is a host name or an IP address. It may carry a port where just one transport applies.
	Address string
	// Platform overrides detection.
	Platform string
	// Group picks a login out of Credentials.
	Group string
	// Via lists the transports that reach the device at this address. Empty means any.
	Via []string
	// Adapter makes the device, a host, the way into an InfiniBand subnet: "mlx5_0", or "mlx4_0:2" for a second port.
	// The subnet is swept over SSH before any device is read, and the switches that are seen are not dialled.
	Adapter string
	// AddressUnknown says that Address is only the device's name, because Ansible has it in a template or a vault.
	AddressUnknown bool
}

// LoadInventory reads a CSV file with the columns device and address, and optionally platform, via, group and adapter.
// It also reads an Ansible inventory, which may be a folder, with the group_vars and host_vars beside it.
//
// A file that has no byte order mark and is not UTF-8 is read in the named encoding, and recoded is then set.
// The empty name is GB18030.
func LoadInventory(path, encoding string) (targets []Target, recoded bool, err error) {
	files := &inventoryFiles{ansibleInventory: newAnsibleInventory(), encoding: encoding}
	targets, err = files.load(path)
	if err != nil {
		return nil, false, inFile(path, err)
	}
	return targets, files.recoded, nil
}

// inventoryFiles reads the files of one inventory. Only Ansible's has several.
type inventoryFiles struct {
	*ansibleInventory
	encoding string
	recoded  bool
}

func (f *inventoryFiles) load(path string) ([]Target, error) {
	if isFolder(path) {
		if err := f.readFolder(path); err != nil {
			return nil, err
		}
		return f.finish(path)
	}
	text, err := f.text(path)
	if err != nil {
		return nil, err
	}
	if _, _, isTable := sheet.UnderHeader(text, isInventoryHeader); isTable || !isAnsible(path, text) {
		return parseInventory(text)
	}
	if err := f.read(text); err != nil {
		return nil, err
	}
	return f.finish(filepath.Dir(path))
}

func readText(path, encodingName string, limit int64) (text []byte, recoded bool, err error) {
	encoding, err := textfile.ParseEncoding(encodingName)
	if err != nil {
		return nil, false, err
	}
	data, err := textfile.ReadAtMost(path, limit, message.Error("live.file-too-large", "limit", limit>>20))
	if err != nil {
		return nil, false, err
	}
	text, recoded = encoding.Decode(data)
	return text, recoded, nil
}

var inventoryColumns = map[string]string{
	"device": "device", "name": "device", "hostname": "device", "设备": "device", "设备名": "device", "设备名称": "device",
	"address": "address", "ip": "address", "地址": "address", "管理地址": "address", "管理ip": "address",
	"platform": "platform", "平台": "platform", "via": "via", "协议": "via", "group": "group", "分组": "group",
	"devicename": "device", "主机名": "device", "主机名称": "device",
	"ipaddress": "address", "mgmtip": "address", "managementip": "address", "mgmtaddress": "address", "managementaddress": "address",
	"ip地址": "address", "管理ip地址": "address", "带外ip": "address",
	"adapter": "adapter", "hca": "adapter", "网卡": "adapter",
}

// findColumns gives the index of each column that a row names. A column's own name beats its other titles.
func findColumns(header sheet.Row) map[string]int {
	columns := map[string]int{}
	for i, title := range header.Cells {
		title = strings.ToLower(strings.Join(strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) }), ""))
		column := inventoryColumns[title]
		_, taken := columns[column]
		if column != "" && (column == title || !taken) {
			columns[column] = i
		}
	}
	return columns
}

func isInventoryHeader(row sheet.Row) bool {
	columns := findColumns(row)
	_, hasDevice := columns["device"]
	_, hasAddress := columns["address"]
	return hasDevice && hasAddress && !row.IsNote()
}

func parseInventory(text []byte) ([]Target, error) {
	header, rows, found := sheet.UnderHeader(text, isInventoryHeader)
	if !found {
		return nil, message.Error("live.inventory-header")
	}
	columns := findColumns(header)
	var targets []Target
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		if row.IsNote() {
			continue
		}
		listed, err := targetsIn(row, columns)
		if err == nil && row.Unfinished && mayBeCutAddress(row, columns, targets) {
			err = message.Error("cut.row")
		}
		if err != nil {
			return nil, atRow(row.Number, err)
		}
		targets = append(targets, listed...)
		if len(targets) > maxTargets {
			return nil, message.Error("live.inventory-long", "limit", maxTargets)
		}
	}
	if len(targets) == 0 {
		return nil, message.Error("live.inventory-empty")
	}
	return targets, nil
}

// mayBeCutAddress reports whether a file ends in the address of another device, as it does when 10.0.0.12 loses its 2.
func mayBeCutAddress(row sheet.Row, columns map[string]int, above []Target) bool {
	last := targetIn(row, columns)
	isOthers := func(t Target) bool { return t.Address == last.Address && t.Device != last.Device }
	return columns["address"] == len(row.Cells)-1 && slices.ContainsFunc(above, isOthers)
}

// targetsIn reads a row, which stands for several devices if it has ranges: gpu[01-16] beside 10.0.0.[1-16].
func targetsIn(row sheet.Row, columns map[string]int) ([]Target, error) {
	switch {
	case row.BadQuote:
		return nil, message.Error("live.inventory-quote")
	case row.CutShort:
		return nil, message.Error("cut.row")
	}
	target := targetIn(row, columns)
	if !strings.Contains(target.Device, "[") {
		return []Target{target}, target.validate()
	}
	devices, addresses := hostlist.Parse(target.Device), hostlist.Parse(target.Address)
	switch count := devices.Count(); {
	case count > maxTargets:
		return nil, message.Error("live.inventory-long", "limit", maxTargets)
	case count != addresses.Count():
		return nil, message.Error("plan.uneven-range", "name", target.Device, "count", count, "other", addresses.Count())
	}
	var targets []Target
	each := slices.Collect(addresses.Names())
	for device := range devices.Names() {
		target.Device, target.Address = device, each[len(targets)]
		if err := target.validate(); err != nil {
			return nil, err
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func targetIn(row sheet.Row, columns map[string]int) Target {
	cell := func(column string) string {
		if i, ok := columns[column]; ok {
			return row.Cell(i)
		}
		return ""
	}
	target := Target{
		Device: cell("device"), Address: cell("address"), Platform: strings.ToLower(cell("platform")),
		Group: cell("group"), Adapter: cell("adapter"),
	}
	if via := strings.ToLower(cell("via")); via != "" {
		target.Via = strings.FieldsFunc(via, func(r rune) bool { return strings.ContainsRune(" ,;+|/", r) })
	}
	return target
}

func (t Target) validate() error {
	if t.Device == "" {
		return message.Error("live.inventory-device")
	}
	if _, _, ok := SplitAddress(t.Address); !ok {
		return message.Error("live.bad-address", "address", textfile.Printable(MaskAddress(t.Address)))
	}
	if t.Adapter != "" {
		if _, _, err := SplitAdapter(t.Adapter); err != nil {
			return err
		}
	}
	return CheckTransports(t.Via)
}
