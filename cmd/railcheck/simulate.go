package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/samples/sim"
)

func (a *app) simulateCommand() *cobra.Command {
	var opts sim.Options
	cmd := a.command("simulate PLAN --inventory-out FILE", message.New("demo.simulate"),
		"railcheck simulate plan.csv --faults 3 --seed 7 --latency 20ms --inventory-out sim.csv")
	cmd.Args = argCount(0, 1)
	flags := cmd.Flags()
	flags.IntVar(&opts.Faults, "faults", 0, a.say(message.New("demo.flag-faults")))
	flags.BoolVar(&opts.GPUs, "gpus", false, a.say(message.New("sim.flag-gpus")))
	flags.Uint64Var(&opts.Seed, "seed", 1, a.say(message.New("demo.flag-seed")))
	flags.DurationVar(&opts.Latency, "latency", 0, a.say(message.New("demo.flag-latency")))
	flags.StringSliceVar(&opts.Via, "via", nil, a.say(message.New("demo.flag-via")))
	inventory := flags.String("inventory-out", "", a.say(message.New("demo.flag-inventory-out")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *inventory == "" || *inventory == "-" {
			return usageError(cmd)
		}
		for _, via := range opts.Via {
			if err := oneOf("--via", via, "snmp", "gnmi", "ssh"); err != nil {
				return err
			}
		}
		p, rest, err := a.planAndRest(args)
		if err != nil {
			return err
		}
		if len(rest) > 0 {
			return usageError(cmd)
		}
		a.windsDown.Store(true)
		fabric, err := sim.Start(p, opts)
		if err != nil {
			return err
		}
		defer fabric.Close()
		x, err := a.writeAccess(fabric, *inventory)
		if err != nil {
			return err
		}
		for _, fault := range fabric.Planted {
			a.tell(message.New("demo.planted", "fault", fault))
		}
		a.tell(message.New("demo.serving", "count", len(p.Devices)))
		_, _ = fmt.Fprintf(a.stdout, "railcheck verify %s --inventory %s --credentials %s --known-hosts %s\n", // a hint only
			shellWord(append(args, a.site.Plan)[0]), shellWord(x.inventory), shellWord(x.credentials), shellWord(x.options.KnownHosts))
		<-cmd.Context().Done()
		return nil
	}
	return cmd
}

// writeAccess writes a simulated fabric's inventory and, beside it, its keys and credentials.
// The inventory comes last, so that a script may wait for it.
func (a *app) writeAccess(fabric *sim.Fabric, inventory string) (accessFlags, error) {
	stem := strings.TrimSuffix(inventory, filepath.Ext(inventory))
	x := accessFlags{inventory: inventory, credentials: stem + ".credentials.yaml"}
	x.options.KnownHosts = stem + ".known_hosts"
	credentials := fmt.Sprintf("format: railcheck-credentials/1\nuser: %s\npassword: %s\nsnmp_community: %s\ntls_ca: %s\n",
		sim.User, sim.Secret, sim.Secret, strconv.Quote(filepath.Base(stem)+".ca.pem"))
	for path, content := range map[string][]byte{
		x.options.KnownHosts: fabric.KnownHosts, stem + ".ca.pem": fabric.CA, x.credentials: []byte(credentials),
	} {
		if err := a.writeFile(path, func(w io.Writer) error { _, err := w.Write(content); return err }); err != nil {
			return x, err
		}
	}
	if err := os.Chmod(x.credentials, 0o600); err != nil {
		return x, err
	}
	rows := [][]string{{"device", "address", "via"}}
	for _, endpoint := range fabric.Endpoints {
		rows = append(rows, []string{textfile.GuardCell(endpoint.Device), endpoint.Address, endpoint.Via})
	}
	return x, a.writeFile(inventory, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

// shellWord quotes a path so that the line can be pasted.
func shellWord(s string) string {
	if s = textfile.Printable(s); strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./_-") == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
