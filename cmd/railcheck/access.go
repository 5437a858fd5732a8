package main

import (
	"cmp"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// accessFlags say which devices to read and how to log in. Secrets are never flags.
type accessFlags struct {
	inventory   string
	credentials string
	askPassword bool
	login       access.Login
	options     collectors.Options

	sudo, skipVerify, plaintext bool
}

func (a *app) addAccessFlags(cmd *cobra.Command, f *accessFlags) {
	flags := pflag.NewFlagSet(accessGroup, pflag.ContinueOnError)
	help := func(name string) string { return a.say(message.New("access.flag-" + name)) }
	texts := map[string]*string{
		"inventory":       &f.inventory,
		"credentials":     &f.credentials,
		"user":            &f.login.User,
		"ssh-key":         &f.login.SSHKey,
		"jump":            &f.login.Jump,
		"known-hosts":     &f.options.KnownHosts,
		"ssh-config":      &f.options.SSHConfig,
		"snmp-user":       &f.login.SNMPUser,
		"snmp-auth":       &f.login.SNMPAuth,
		"snmp-priv":       &f.login.SNMPPriv,
		"snmp-context":    &f.login.SNMPContext,
		"tls-server-name": &f.login.TLSServerName,
		"tls-ca":          &f.login.TLSCA,
		"tls-cert":        &f.login.TLSCert,
		"tls-key":         &f.login.TLSKey,
	}
	for name, value := range texts {
		flags.StringVar(value, name, "", help(name))
	}
	switches := map[string]*bool{
		"ask-password":         &f.askPassword,
		"accept-new-host-keys": &f.options.AcceptNewHostKeys,
		"sudo":                 &f.sudo,
		"tls-skip-verify":      &f.skipVerify,
		"plaintext":            &f.plaintext,
	}
	for name, value := range switches {
		flags.BoolVar(value, name, false, help(name))
	}
	flags.StringSliceVar(&f.options.Via, "via", nil, help("via"))
	flags.DurationVar(&f.options.Timeout, "timeout", time.Minute, help("timeout"))
	flags.IntVar(&f.options.Parallel, "parallel", 128, help("parallel"))
	flags.VisitAll(func(flag *pflag.Flag) { flag.Annotations = map[string][]string{accessGroup: nil} })
	cmd.Flags().AddFlagSet(flags)
}

// targets lists the inventory's devices or, without one, the plan's. The plan may be nil.
func (a *app) targets(f *accessFlags, p *plan.Plan) ([]access.Target, error) {
	inventory := cmp.Or(f.inventory, a.site.Inventory)
	if inventory == "" {
		if p == nil {
			return nil, message.Error("access.no-devices")
		}
		return plannedTargets(p), nil
	}
	targets, err := a.loadInventory(inventory)
	if err != nil || p == nil {
		return targets, err
	}
	planned := make(map[string]*plan.Device, len(p.Devices))
	for i := range p.Devices {
		planned[strings.ToLower(p.Devices[i].Name)] = &p.Devices[i]
	}
	for i := range targets {
		target := &targets[i]
		if device := planned[strings.ToLower(target.Device)]; device != nil {
			target.Platform = cmp.Or(target.Platform, device.Platform)
			target.Group = cmp.Or(target.Group, string(device.Role))
		}
	}
	return targets, nil
}

// plannedTargets takes the devices that have an address. A plan with no address at all is read by its names.
func plannedTargets(p *plan.Plan) []access.Target {
	var addressed, named []access.Target
	for _, device := range p.Devices {
		address, _, _ := strings.Cut(device.Address, "/") // plans often give the prefix length too
		target := access.Target{
			Device: device.Name, Address: cmp.Or(address, device.Name), Platform: device.Platform, Group: string(device.Role),
		}
		if address != "" {
			addressed = append(addressed, target)
		} else {
			named = append(named, target)
		}
	}
	if len(addressed) > 0 {
		return addressed
	}
	return named
}

// collectorOptions reads the credentials file, lets the environment and the flags override it, and asks for what is missing.
func (a *app) collectorOptions(f *accessFlags) (collectors.Options, error) {
	a.handlesInterrupt.Store(true)
	opts := f.options
	opts.Credentials = new(access.Credentials)
	if path := cmp.Or(f.credentials, a.site.Credentials); path != "" {
		a.noteInput("credentials", path)
		credentials, recoded, err := access.LoadCredentials(path, a.site.Encoding)
		if recoded {
			a.noteRecoded(path)
		}
		if err != nil {
			return opts, err
		}
		opts.Credentials = credentials
		if isReadableByAll(path) {
			a.warn(message.New("access.readable", "file", path))
		}
	}
	given := f.login
	given.Sudo, given.TLSSkipVerify, given.Plaintext = ifSet(f.sudo), ifSet(f.skipVerify), ifSet(f.plaintext)
	for name, secret := range map[string]*access.Secret{
		"RAILCHECK_PASSWORD":           &given.Password,
		"RAILCHECK_SSH_KEY_PASSPHRASE": &given.SSHKeyPassphrase,
		"RAILCHECK_SNMP_COMMUNITY":     &given.SNMPCommunity,
		"RAILCHECK_SNMP_AUTH_PASSWORD": &given.SNMPAuthPassword,
		"RAILCHECK_SNMP_PRIV_PASSWORD": &given.SNMPPrivPassword,
	} {
		*secret = access.NewSecret(os.Getenv(name))
	}
	opts.Credentials.Default = opts.Credentials.Default.With(given)
	return opts, a.askForSecrets(f, opts.Credentials)
}

func isReadableByAll(path string) bool {
	if runtime.GOOS == "windows" {
		return false // there, a file's mode says nothing about other users
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o004 != 0
}

// ifSet lets the credentials file's setting stand where the flag was not given.
func ifSet(flag bool) *bool {
	if !flag {
		return nil
	}
	return &flag
}
