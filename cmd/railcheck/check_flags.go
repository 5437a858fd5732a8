package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/site"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
)

// checkFlags say what is checked, and how strictly.
type checkFlags struct {
	only, except []string
	profile      string
	waivers      string
}

func (a *app) addCheckFlags(cmd *cobra.Command, f *checkFlags) {
	a.addScopeFlag(cmd, f)
	cmd.Flags().StringVar(&f.profile, "profile", "", a.say(message.New("run.flag-profile")))
	cmd.Flags().StringVar(&f.waivers, "waivers", "", a.say(message.New("run.flag-waivers")))
}

func (a *app) addScopeFlag(cmd *cobra.Command, f *checkFlags) {
	cmd.Flags().StringArrayVar(&f.only, "only", nil, a.say(message.New("run.flag-only")))
	cmd.Flags().StringArrayVar(&f.except, "except", nil, a.say(message.New("run.flag-except")))
}

// selectors gives those of the flags, or else the site's, with each exception as KEY!=VALUE. An empty one stands for none.
func (f *checkFlags) selectors(s *site.Site) []string {
	only, except := f.only, f.except
	if only == nil {
		only = s.Only
	}
	if except == nil {
		except = s.Except
	}
	selectors := slices.Clone(only)
	for _, selector := range except {
		selectors = append(selectors, strings.Replace(strings.Replace(selector, "＝", "=", 1), "=", "!=", 1))
	}
	return slices.DeleteFunc(selectors, func(selector string) bool { return selector == "" })
}

func (f *checkFlags) anyGiven() bool {
	return f.only != nil || f.except != nil || f.profile != "" || f.waivers != ""
}

// newVerification takes the settings from the flags and the site. It has no plan or evidence yet.
func (a *app) newVerification(f *checkFlags) (*verification, error) {
	v := new(verification)
	v.Cover = render.Cover(a.site.Cover)
	v.Options = verify.Options{Only: f.selectors(&a.site), Aliases: a.site.Aliases}

	profile := cmp.Or(f.profile, a.site.Profile)
	if site.IsProfileFile(profile) {
		a.noteInput("profile", profile)
	}
	_, err := v.Cover.Zone()
	if err != nil {
		return nil, err
	}
	v.Options.Profile, err = a.site.LoadProfile(profile)
	if err != nil {
		return nil, err
	}
	if waivers := cmp.Or(f.waivers, a.site.Waivers); waivers != "" {
		a.noteInput("waivers", waivers)
		v.Options.Waivers, err = a.site.LoadWaivers(waivers)
	}
	a.noteRecoded(a.site.Recoded()...)
	return v, err
}

// targetsInScope leaves out the planned devices that are at neither end of a cable in scope. The plan may be nil.
func (a *app) targetsInScope(f *checkFlags, targets []access.Target, p *plan.Plan) ([]access.Target, error) {
	selectors := f.selectors(&a.site)
	if len(selectors) == 0 || p == nil {
		return targets, nil
	}
	scope, err := verify.Scope(p, selectors)
	if err != nil {
		return nil, err
	}
	outside := map[string]bool{}
	for _, device := range p.Devices {
		outside[device.Name] = true
	}
	for _, name := range scope {
		outside[name] = false
	}
	return slices.DeleteFunc(slices.Clone(targets), func(target access.Target) bool {
		// An adapter is the way into a whole InfiniBand subnet, so it is needed wherever its host stands.
		return outside[target.Device] && target.Adapter == ""
	}), nil
}
