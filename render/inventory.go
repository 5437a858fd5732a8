package render

import (
	"io"
	"slices"

	"github.com/railcheck/railcheck/render/internal/table"
)

// InventoryRow is one way to reach a device.
type InventoryRow struct {
	Device, Address, Platform, Via, Group, Adapter string
}

// Inventory writes a row for each device, under the columns of an inventory file. The format is "text", "csv" or "json".
func Inventory(w io.Writer, rows []InventoryRow, format string) error {
	type row = InventoryRow
	return table.Of("inventory", slices.Values(rows), []table.Column[row]{
		table.Text("device", func(r row) string { return r.Device }),
		table.Text("address", func(r row) string { return r.Address }),
		table.Text("platform", func(r row) string { return r.Platform }),
		table.Text("via", func(r row) string { return r.Via }),
		table.Text("group", func(r row) string { return r.Group }),
		table.Text("adapter", func(r row) string { return r.Adapter }),
	}).Write(w, format)
}
