package main

import (
	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
)

func (a *app) auditCommand() *cobra.Command {
	var o verifyOptions
	cmd := a.command("audit [EVIDENCE...]", message.New("run.audit"),
		"railcheck audit ibnetdiscover.txt",
		"railcheck audit --inventory devices.csv --soak 10m --out report")
	a.addVerifyFlags(cmd, &o)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.check(cmd.Context(), &o, nil, args) }
	return cmd
}
