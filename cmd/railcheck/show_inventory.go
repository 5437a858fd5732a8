package main

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
)

func (a *app) showInventoryCommand() *cobra.Command {
	cmd := a.command("inventory FILE", message.New("ansible.show-help"),
		"railcheck show inventory hosts.ini",
		"railcheck show inventory inventory.yml --format csv")
	cmd.Args = argCount(1, 1)
	format := cmd.Flags().String("format", "text", a.say(message.New("run.flag-table-format")))
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.showInventory(args[0], *format) }
	return cmd
}

func (a *app) showInventory(path, format string) error {
	if err := oneOf("--format", format, "text", "csv", "json"); err != nil {
		return err
	}
	targets, err := a.loadInventory(path)
	if err != nil {
		return err
	}
	rows := make([]render.InventoryRow, len(targets))
	for i, t := range targets {
		rows[i] = render.InventoryRow{
			Device: t.Device, Address: t.Address, Platform: t.Platform, Via: strings.Join(t.Via, " "), Group: t.Group, Adapter: t.Adapter,
		}
	}
	return a.writeFile("", func(w io.Writer) error { return render.Inventory(w, rows, format) })
}

func (a *app) loadInventory(path string) ([]access.Target, error) {
	a.noteInput("inventory", path)
	targets, recoded, err := access.LoadInventory(path, a.site.Encoding)
	if recoded {
		a.noteRecoded(path)
	}
	unknown := slices.DeleteFunc(slices.Clone(targets), func(t access.Target) bool { return !t.AddressUnknown })
	if len(unknown) > 0 {
		a.warn(message.New("ansible.address-unknown", "count", len(unknown), "device", unknown[0].Device))
	}
	return targets, err
}
