package access

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

const maxInventoryBytes = 64 << 20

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
}

// LoadInventory reads a CSV file with the columns device and address, and optionally platform, via, group and adapter.
func LoadInventory(path string) ([]Target, error) {
	data, err := readLimited(path, maxInventoryBytes)
	if err == nil {
		var targets []Target
		if targets, err = parseInventory(data); err == nil {
			return targets, nil
		}
	}
	return nil, message.Error("live.in-file", "file", path, "cause", err)
}

var inventoryColumns = map[string]string{
	"device": "device", "name": "device", "hostname": "device", "设备": "device", "设备名": "device", "设备名称": "device",
	"address": "address", "ip": "address", "地址": "address", "管理地址": "address", "管理ip": "address",
	"platform": "platform", "平台": "platform", "via": "via", "协议": "via", "group": "group", "分组": "group",
	"adapter": "adapter", "hca": "adapter", "网卡": "adapter",
}

func parseInventory(data []byte) ([]Target, error) {
	table := csv.NewReader(bytes.NewReader(data))
	table.Comma, table.Comment, table.FieldsPerRecord = inventoryDelimiter(data), '#', -1
	header, _ := table.Read()
	columns := map[string]int{}
	for i, title := range header {
		title = strings.ToLower(strings.TrimSpace(title))
		if column := inventoryColumns[title]; column != "" && (column == title || columns[column] == 0) {
			columns[column] = i + 1
		}
	}
	if columns["device"] == 0 || columns["address"] == 0 {
		return nil, message.Error("live.inventory-header")
	}
	var targets []Target
	for {
		record, err := table.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, message.Error("live.in-row", "row", broken.StartLine, "cause", message.New("live.inventory-quote"))
		}
		if strings.TrimSpace(strings.Join(record, "")) == "" {
			continue
		}
		target := inventoryRow(record, columns)
		if err := target.validate(); err != nil {
			row, _ := table.FieldPos(0)
			return nil, message.Error("live.in-row", "row", row, "cause", err)
		}
		targets = append(targets, target)
	}
	if len(targets) == 0 {
		return nil, message.Error("live.inventory-empty")
	}
	return targets, nil
}

func inventoryDelimiter(data []byte) rune {
	for line := range bytes.Lines(data) {
		if i := bytes.IndexAny(line, ",;\t"); i >= 0 && line[0] != '#' {
			return rune(line[i])
		}
	}
	return ','
}

func inventoryRow(record []string, columns map[string]int) Target {
	cell := func(column string) string {
		if i := columns[column]; i > 0 && i <= len(record) {
			return textfile.UnguardCell(strings.TrimSpace(record[i-1]))
		}
		return ""
	}
	target := Target{Device: cell("device"), Address: cell("address"), Platform: strings.ToLower(cell("platform")), Group: cell("group")}
	target.Adapter = cell("adapter")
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
