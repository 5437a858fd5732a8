package main

import (
	"cmp"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/site"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// version is set by the linker for a packaged release.
var version string

// rootOptions are the flags that every command takes.
type rootOptions struct {
	lang, site, columns, encoding string
}

func (a *app) rootCommand() *cobra.Command {
	examples := []string{
		"railcheck demo",
		"railcheck verify plan.xlsx --inventory switches.csv --out report",
		"railcheck verify plan.xlsx --inventory devices.csv --soak 30m --profile acceptance --out handover",
		"railcheck drift snapshots/ --plan plan.xlsx --inventory switches.csv --live",
	}
	root := a.group("railcheck", message.New("cli.root"), examples,
		a.demoCommand(),
		a.verifyCommand(),
		a.auditCommand(),
		a.diagnoseCommand(),
		a.driftCommand(),
		a.historyCommand(),
		a.collectCommand(),
		a.showCommand(),
		a.exportCommand(),
		a.serveCommand(),
		a.simulateCommand(),
		a.group("plan", message.New("cli.plan"), []string{"railcheck plan lint plan.xlsx"},
			a.planConvertCommand(),
			a.planDiffCommand(),
			a.planGenerateCommand(),
			a.planLearnCommand(),
			a.planLintCommand(),
		),
	)
	root.Version = releaseName()
	root.SetVersionTemplate("railcheck {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	var o rootOptions
	flags := root.PersistentFlags()
	flags.StringVar(&o.lang, "lang", message.English, a.say(message.New("cli.flag-lang")))
	flags.StringVar(&o.site, "site", "", a.say(message.New("cli.flag-site")))
	flags.StringVar(&o.columns, "columns", "", a.say(message.New("cli.flag-columns")))
	flags.StringVar(&o.encoding, "encoding", "", a.say(message.New("cli.flag-encoding")))
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		a.progress.showOn(a.stderr)
		if err := a.loadSite(&o); err != nil {
			return err
		}
		if err := a.site.FillAccessFlags(cmd.Flags()); err != nil {
			return err
		}
		a.noteAccessFiles(cmd.Flags())
		if !flags.Changed("lang") {
			a.lang = cmp.Or(a.site.Language, o.lang)
		}
		a.noteRecoded(a.site.Recoded()...)
		return oneOf("--lang", a.lang, message.English, message.Chinese)
	}
	a.translateUsage(root)
	return root
}

// loadSite reads the site file, if there is one, and lets the flags override it.
func (a *app) loadSite(o *rootOptions) error {
	_, err := textfile.ParseEncoding(o.encoding)
	if err != nil {
		return err // a mistake in the flag is not the site file's
	}
	if o.site == "" && isFile(site.DefaultFile) {
		o.site = site.DefaultFile
	}
	if o.site != "" {
		a.noteInput("site", o.site)
	}
	a.site, err = site.Load(o.site, o.encoding)
	if err != nil {
		return err
	}
	a.site.Columns = cmp.Or(o.columns, a.site.Columns)
	a.encoding, err = textfile.ParseEncoding(a.site.Encoding)
	return err
}

func releaseName() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "devel")
	}
	return "devel"
}
