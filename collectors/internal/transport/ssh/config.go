package ssh

import (
	"cmp"
	"errors"
	"io/fs"
	"net"
	"os/user"
	"strconv"
	"strings"

	"github.com/kevinburke/ssh_config"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

const (
	usualPort      = 22
	maxConfigBytes = 16 << 20
)

// config is an OpenSSH client configuration.
type config struct {
	blocks    []*ssh_config.Host
	localUser string
}

// host is where and as whom to log in.
type host struct {
	// alias is the host as it was written.
	alias          string
	name, user     string
	port           int
	keyAlias       string
	jump           string
	proxyCommand   bool
	identityFiles  []string
	identitiesOnly bool
	knownHosts     []string
	acceptNew      bool
}

func (h host) address() string { return net.JoinHostPort(h.name, strconv.Itoa(h.port)) }

// keyName is the host as known_hosts spells it.
func (h host) keyName() string {
	return strings.ToLower(cmp.Or(h.keyAlias, knownhosts.Normalize(h.address())))
}

func loadConfig(path string) (*config, error) {
	c := new(config)
	if me, err := user.Current(); err == nil {
		c.localUser = me.Username[strings.LastIndexByte(me.Username, '\\')+1:] // Windows puts the domain first
	}
	if path == "none" {
		return c, nil
	}
	file := access.FromHome(cmp.Or(path, "~/.ssh/config"))
	data, err := readFile(file, maxConfigBytes)
	if path == "" && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)) {
		return c, nil
	}
	if err != nil {
		return nil, message.Error("live.in-file", "file", file, "cause", err)
	}
	parsed, err := ssh_config.DecodeBytes(data)
	if err != nil {
		return nil, message.Error("ssh.bad-config", "file", file, "cause", fact.Quote(err.Error()))
	}
	c.blocks = parsed.Hosts
	return c, nil
}

// resolve fills in what a hop leaves open.
func (c *config) resolve(to hop) host {
	// Each look-up would match every block again.
	var own ssh_config.Config
	for _, block := range c.blocks {
		if block.Matches(to.host) {
			own.Hosts = append(own.Hosts, block)
		}
	}
	get := func(key string) string {
		value, _ := own.Get(to.host, key) // it fails only on a kind of line that the parser does not make
		return value
	}
	port, _ := strconv.Atoi(get("Port"))
	h := host{
		alias: net.JoinHostPort(to.host, strconv.Itoa(cmp.Or(to.port, usualPort))),
		name:  strings.ReplaceAll(cmp.Or(get("HostName"), "%h"), "%h", to.host),
		user:  cmp.Or(to.user, get("User"), c.localUser), port: cmp.Or(to.port, port, usualPort),
		keyAlias: get("HostKeyAlias"), jump: get("ProxyJump"),
		proxyCommand:   cmp.Or(get("ProxyCommand"), "none") != "none",
		identitiesOnly: strings.EqualFold(get("IdentitiesOnly"), "yes"),
		acceptNew:      strings.EqualFold(get("StrictHostKeyChecking"), "accept-new"),
	}
	expand := func(path string) string {
		return strings.NewReplacer(
			"%%", "%", "%d", "~", "%h", h.name, "%n", to.host, "%r", h.user, "%u", c.localUser, "%p", strconv.Itoa(h.port),
		).Replace(path)
	}
	identities, _ := own.GetAll(to.host, "IdentityFile")
	for _, path := range identities {
		h.identityFiles = append(h.identityFiles, expand(path))
	}
	for path := range strings.FieldsSeq(get("UserKnownHostsFile")) {
		h.knownHosts = append(h.knownHosts, expand(path))
	}
	return h
}

func readFile(path string, limit int64) ([]byte, error) {
	return textfile.ReadAtMost(path, limit, message.Error("live.file-too-large", "limit", limit>>20))
}
