package main

import (
	"cmp"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// accessFlags holds the flags that say which devices to read and how to get in. Secrets are never flags.
type accessFlags struct {
	// lang words the flags' help. It defaults to the language on the process's command line.
	lang string

	inventory   string
	credentials string
	askPassword bool
	login       access.Login
	options     collectors.Options

	sudo, skipVerify, plaintext bool
}

func (x *accessFlags) flags(cmd *cobra.Command) {
	flags := cmd.Flags()
	lang := cmp.Or(x.lang, languageIn(os.Args))
	help := func(name string) string { return message.New("access.flag-" + name).In(lang) }
	for name, value := range map[string]*string{
		"inventory": &x.inventory, "credentials": &x.credentials,
		"user": &x.login.User, "ssh-key": &x.login.SSHKey, "jump": &x.login.Jump,
		"known-hosts": &x.options.KnownHosts, "ssh-config": &x.options.SSHConfig,
		"snmp-user": &x.login.SNMPUser, "snmp-auth": &x.login.SNMPAuth, "snmp-priv": &x.login.SNMPPriv,
		"snmp-context": &x.login.SNMPContext, "tls-server-name": &x.login.TLSServerName,
		"tls-ca": &x.login.TLSCA, "tls-cert": &x.login.TLSCert, "tls-key": &x.login.TLSKey,
	} {
		flags.StringVar(value, name, "", help(name))
	}
	for name, value := range map[string]*bool{
		"ask-password": &x.askPassword, "accept-new-host-keys": &x.options.AcceptNewHostKeys,
		"sudo": &x.sudo, "tls-skip-verify": &x.skipVerify, "plaintext": &x.plaintext,
	} {
		flags.BoolVar(value, name, false, help(name))
	}
	flags.StringSliceVar(&x.options.Via, "via", nil, help("via"))
	flags.DurationVar(&x.options.Timeout, "timeout", time.Minute, help("timeout"))
	flags.IntVar(&x.options.Parallel, "parallel", 128, help("parallel"))
}

// targets lists the inventory's devices or, without one, the plan's. The plan may be nil.
func (a *app) targets(x *accessFlags, p *plan.Plan) ([]access.Target, error) {
	inventory := cmp.Or(x.inventory, a.site.Inventory)
	if inventory == "" {
		if p == nil {
			return nil, message.Error("access.no-devices")
		}
		return plannedTargets(p), nil
	}
	a.noteInput("inventory", inventory)
	targets, _, err := access.LoadInventory(inventory, "")
	if err != nil || p == nil {
		return targets, err
	}
	planned := make(map[string]*plan.Device, len(p.Devices))
	for i := range p.Devices {
		planned[strings.ToLower(p.Devices[i].Name)] = &p.Devices[i]
	}
	for i := range targets {
		if target := &targets[i]; planned[strings.ToLower(target.Device)] != nil {
			device := planned[strings.ToLower(target.Device)]
			target.Platform, target.Group = cmp.Or(target.Platform, device.Platform), cmp.Or(target.Group, string(device.Role))
		}
	}
	return targets, nil
}

// plannedTargets takes the devices that have an address. A plan with no address at all is read by its names.
func plannedTargets(p *plan.Plan) []access.Target {
	var addressed, named []access.Target
	for _, device := range p.Devices {
		address, _, _ := strings.Cut(device.Address, "/") // plans often give the prefix length too
		target := access.Target{Device: device.Name, Address: cmp.Or(address, device.Name), Platform: device.Platform, Group: string(device.Role)}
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

// collectOptions lays the environment and the flags over the credentials file, and asks for what is still missing.
func (a *app) collectOptions(x *accessFlags) (collectors.Options, error) {
	a.windsDown.Store(true)
	opts := x.options
	opts.Credentials = new(access.Credentials)
	if path := cmp.Or(x.credentials, a.site.Credentials); path != "" {
		a.noteInput("credentials", path)
		var err error
		if opts.Credentials, _, err = access.LoadCredentials(path, ""); err != nil {
			return opts, err
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o004 != 0 && runtime.GOOS != "windows" {
			a.warn(message.New("access.readable", "file", path))
		}
	}
	given := x.login
	given.Sudo, given.TLSSkipVerify, given.Plaintext = ifSet(x.sudo), ifSet(x.skipVerify), ifSet(x.plaintext)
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
	return opts, a.askForSecrets(x, opts.Credentials)
}

// ifSet lets the credentials file's setting stand where the flag was not given.
func ifSet(flag bool) *bool {
	if !flag {
		return nil
	}
	return &flag
}
