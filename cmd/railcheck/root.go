package main

import (
	"cmp"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
)

// version is set by the linker for a packaged release.
var version string

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.demoCommand(),
		a.verifyCommand(),
		a.auditCommand(),
		a.driftCommand(),
		a.collectCommand(),
		a.showCommand(),
		a.exportCommand(),
		a.serveCommand(),
		a.simulateCommand(),
		a.group("plan", message.New("cli.plan"), "railcheck plan lint plan.xlsx",
			a.planConvertCommand(),
			a.planGenerateCommand(),
			a.planLearnCommand(),
			a.planLintCommand(),
		),
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := a.group("railcheck", message.New("cli.root"), "railcheck demo\nrailcheck verify plan.xlsx --inventory switches.csv --out report", a.commands()...)
	root.Version = releaseName()
	root.SetVersionTemplate("railcheck {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	flags := root.PersistentFlags()
	lang := flags.String("lang", message.English, a.say(message.New("cli.flag-lang")))
	siteFile := flags.String("site", "", a.say(message.New("cli.flag-site")))
	columns := flags.String("columns", "", a.say(message.New("cli.flag-columns")))
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if err := a.loadSite(*siteFile); err != nil {
			return err
		}
		a.site.Columns = cmp.Or(*columns, a.site.Columns)
		if !flags.Changed("lang") {
			a.lang = cmp.Or(a.site.Language, *lang)
		}
		return oneOf("--lang", a.lang, message.English, message.Chinese)
	}
	a.wordUsage(root)
	return root
}

func releaseName() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}
