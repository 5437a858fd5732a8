package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/samples/sim"
)

type simulateOptions struct {
	fabric    sim.Options
	inventory string
	traffic   string
	troubles  troubles
}

func (a *app) simulateCommand() *cobra.Command {
	var o simulateOptions
	cmd := a.command("simulate PLAN --inventory-out FILE", message.New("demo.simulate"),
		"railcheck simulate plan.csv --faults 3 --seed 7 --latency 20ms --inventory-out sim.csv")
	cmd.PreRunE = a.requireOnePlan
	flags := cmd.Flags()
	flags.IntVar(&o.fabric.Faults, "faults", 0, a.say(message.New("demo.flag-faults")))
	flags.BoolVar(&o.fabric.GPUs, "gpus", false, a.say(message.New("sim.flag-gpus")))
	flags.Uint64Var(&o.fabric.Seed, "seed", 1, a.say(message.New("demo.flag-seed")))
	flags.DurationVar(&o.fabric.Latency, "latency", 0, a.say(message.New("demo.flag-latency")))
	flags.StringSliceVar(&o.fabric.Via, "via", nil, a.say(message.New("demo.flag-via")))
	flags.StringVar(&o.inventory, "inventory-out", "", a.say(message.New("demo.flag-inventory-out")))
	flags.StringVar(&o.traffic, "traffic-out", "", a.say(message.New("heat.flag-traffic-out")))
	a.addTroubleFlags(cmd, &o.troubles)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if isStdout(o.inventory) {
			return usageError(cmd)
		}
		return a.simulate(cmd.Context(), &o, a.planPath(args))
	}
	return cmd
}

// simulate serves the plan's devices until ctx ends.
func (a *app) simulate(ctx context.Context, o *simulateOptions, path string) error {
	for _, via := range o.fabric.Via {
		if err := oneOf("--via", via, "snmp", "gnmi", "ssh"); err != nil {
			return err
		}
	}
	p, err := a.loadPlan(path)
	if err != nil {
		return err
	}
	a.handlesInterrupt.Store(true)
	fabric, err := sim.Start(p, o.fabric)
	if err != nil {
		return err
	}
	defer fabric.Close()
	if err := o.troubles.check(fabric); err != nil {
		return err
	}
	if o.traffic != "" {
		traffic := fabric.Traffic(o.fabric.Seed)
		if err := a.simulateTraffic(traffic, p, nil, o.traffic); err != nil {
			return err
		}
		if !traffic.Planted.IsZero() {
			a.tell(message.New("demo.planted", "fault", traffic.Planted))
		}
	}
	files, err := a.writeAccess(fabric, o.inventory)
	if err != nil {
		return err
	}
	for _, fault := range fabric.Planted {
		a.tell(message.New("demo.planted", "fault", fault))
	}
	a.tell(message.New("demo.serving", "count", len(p.Devices)))
	_, _ = fmt.Fprintf(a.stdout, "railcheck verify %s --inventory %s --credentials %s --known-hosts %s\n", // a hint only
		shellWord(path), shellWord(files.inventory), shellWord(files.credentials), shellWord(files.knownHosts))
	return o.troubles.run(ctx, fabric)
}

// accessFiles are the paths of the files that give access to a simulated fabric.
type accessFiles struct {
	inventory, credentials, knownHosts string
}

// writeAccess writes a simulated fabric's inventory and, beside it, its keys and credentials.
// The inventory comes last, so that a script may wait for it.
func (a *app) writeAccess(fabric *sim.Fabric, inventory string) (accessFiles, error) {
	stem := strings.TrimSuffix(inventory, filepath.Ext(inventory))
	files := accessFiles{inventory: inventory, credentials: stem + ".credentials.yaml", knownHosts: stem + ".known_hosts"}
	authority := stem + ".ca.pem"
	credentials := fmt.Sprintf("format: railcheck-credentials/1\nuser: %s\npassword: %s\nsnmp_community: %s\ntls_ca: %q\n",
		sim.User, sim.Secret, sim.Secret, filepath.Base(authority))
	contents := map[string]string{
		files.knownHosts:  string(fabric.KnownHosts),
		authority:         string(fabric.CA),
		files.credentials: credentials,
	}
	for path, content := range contents {
		// These replace the keys of an earlier simulation, which writeFile would refuse.
		if err := a.guardInputs(path); err != nil {
			return files, err
		}
		if err := a.replaceFile(path, text(content)); err != nil {
			return files, cannotWrite(path, err)
		}
	}
	if err := os.Chmod(files.credentials, 0o600); err != nil {
		return files, err
	}
	rows := [][]string{{"device", "address", "via"}}
	for _, endpoint := range fabric.Endpoints {
		rows = append(rows, []string{textfile.GuardCell(endpoint.Device), endpoint.Address, endpoint.Via})
	}
	return files, a.writeFile(inventory, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

// shellWord quotes a path so that the line can be pasted.
func shellWord(s string) string {
	const needNoQuotes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./_-"
	s = textfile.Printable(s)
	if strings.Trim(s, needNoQuotes) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
