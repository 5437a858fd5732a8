package main

import (
	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
)

func (a *app) auditCommand() *cobra.Command {
	var c checking
	cmd := a.command("audit [EVIDENCE...]", message.New("run.audit"), `railcheck audit ibnetdiscover.txt
railcheck audit --inventory devices.csv --soak 10m --out report`)
	a.checkingFlags(cmd, &c)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.check(cmd.Context(), &c, nil, args)
	}
	return cmd
}
