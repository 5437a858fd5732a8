// Package site reads the settings files that people write: railcheck.yaml, waivers, profiles, and the spec of a plan.
package site

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// DefaultFile is read from the current folder when no site file is named.
const DefaultFile = "railcheck.yaml"

// Site holds a hall's settings for every command. Flags override it.
type Site struct {
	Format      string         `yaml:"format"`
	Plan        string         `yaml:"plan"`
	Columns     string         `yaml:"columns"`
	Encoding    string         `yaml:"encoding"`
	Inventory   string         `yaml:"inventory"`
	Credentials string         `yaml:"credentials"`
	Waivers     string         `yaml:"waivers"`
	Profile     string         `yaml:"profile"`
	Language    string         `yaml:"language"`
	Only        []string       `yaml:"only"`
	Except      []string       `yaml:"except"`
	Cover       Cover          `yaml:"cover"`
	Limits      report.Limits  `yaml:"limits"`
	Aliases     []report.Alias `yaml:"aliases"`
	Traffic     Traffic        `yaml:"traffic"`
	RoCE        []RoCE         `yaml:"roce"`

	// These stand for the flags of the same names, which say how devices are reached.
	User              string   `yaml:"user"`
	SSHKey            string   `yaml:"ssh_key"`
	Jump              string   `yaml:"jump"`
	KnownHosts        string   `yaml:"known_hosts"`
	SSHConfig         string   `yaml:"ssh_config"`
	SNMPUser          string   `yaml:"snmp_user"`
	SNMPAuth          string   `yaml:"snmp_auth"`
	SNMPPriv          string   `yaml:"snmp_priv"`
	SNMPContext       string   `yaml:"snmp_context"`
	TLSServerName     string   `yaml:"tls_server_name"`
	TLSCA             string   `yaml:"tls_ca"`
	TLSCert           string   `yaml:"tls_cert"`
	TLSKey            string   `yaml:"tls_key"`
	Timeout           string   `yaml:"timeout"`
	AskPassword       bool     `yaml:"ask_password"`
	AcceptNewHostKeys bool     `yaml:"accept_new_host_keys"`
	Sudo              bool     `yaml:"sudo"`
	TLSSkipVerify     bool     `yaml:"tls_skip_verify"`
	Plaintext         bool     `yaml:"plaintext"`
	Parallel          int      `yaml:"parallel"`
	Via               []string `yaml:"via"`

	file    string
	recoded []string
}

// Traffic says how traffic tests may run in a hall.
type Traffic struct {
	// MaxTests is how many may run at once. 0 sets no limit.
	MaxTests int `yaml:"max_tests"`
	// Sprayed says that the switches spread one flow over many paths.
	Sprayed bool `yaml:"sprayed"`
}

// Cover is the text that heads the workbook and the page.
type Cover struct {
	Project    string `yaml:"project"`
	Site       string `yaml:"site"`
	Customer   string `yaml:"customer"`
	Contractor string `yaml:"contractor"`
	Supervisor string `yaml:"supervisor"`
	TimeZone   string `yaml:"time_zone"`
	Notes      string `yaml:"notes"`
}

// encodingKey finds the key "encoding" in bytes that are not decoded yet. Read in another encoding, a site file
// may not even be YAML: in GB18030, the two Windows-1252 bytes of "é}" are one character.
var encodingKey = regexp.MustCompile(`(?m)^encoding: *["']?([\w-]+)`)

// Load reads a site file, whose paths are relative to its own folder. An empty path gives the defaults.
// An encoding that is not empty overrides the file's.
func Load(path, encoding string) (Site, error) {
	s := Site{Limits: report.DefaultLimits(), Encoding: encoding, file: path}
	if path == "" {
		return s, nil
	}
	data, err := readFile(path)
	if err != nil {
		return Site{}, err
	}
	if key := encodingKey.FindSubmatch(data); key != nil {
		s.Encoding = cmp.Or(encoding, string(key[1]))
	}
	if err := s.decode("site", path, data, &s); err != nil {
		return Site{}, err
	}
	s.Encoding = cmp.Or(encoding, s.Encoding)
	// A locale such as zh_CN names its language first.
	s.Language, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(s.Language), "_", "-"), "-")
	if s.Language != "" && s.Language != message.English && s.Language != message.Chinese {
		return Site{}, message.Error("cli.cannot-read", "file", path, "cause", message.New("run.site-language"))
	}
	if s.Traffic.MaxTests < 0 {
		return Site{}, message.Error("cli.cannot-read", "file", path, "cause", message.New("traffic.bad-max-tests"))
	}
	if cause := checkRoCE(s.RoCE); !cause.IsZero() {
		return Site{}, message.Error("cli.cannot-read", "file", path, "cause", cause)
	}
	for _, file := range []*string{&s.Plan, &s.Inventory, &s.Credentials, &s.Waivers} {
		*file = beside(path, *file)
	}
	for _, file := range []*string{&s.SSHKey, &s.KnownHosts, &s.SSHConfig, &s.TLSCA, &s.TLSCert, &s.TLSKey} {
		if *file != "none" && !strings.HasPrefix(*file, "~") {
			*file = beside(path, *file)
		}
	}
	if IsProfileFile(s.Profile) {
		s.Profile = beside(path, s.Profile)
	}
	return s, nil
}

func beside(siteFile, path string) string {
	if path == "" || filepath.IsAbs(path) || plan.IsServer(path) {
		return path
	}
	return filepath.Join(filepath.Dir(siteFile), path)
}
