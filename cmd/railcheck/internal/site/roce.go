package site

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// RoCE states how one network carries RoCE. PFC and ECN are true unless they are set.
type RoCE struct {
	Network  string `yaml:"network"`
	DSCP     *int   `yaml:"dscp"`
	Priority *int   `yaml:"priority"`
	PFC      *bool  `yaml:"pfc"`
	ECN      *bool  `yaml:"ecn"`
}

// listRoCE lets one statement stand for a list of one.
func listRoCE(top *document.Node) {
	if node := top.Get("roce"); node != nil && node.Kind == document.Map {
		one := *node
		*node = document.Node{Kind: document.List, Line: one.Line, Items: []*document.Node{&one}}
	}
}

// checkRoCE gives the reason to refuse the statements, which is zero if there is none.
func checkRoCE(statements []RoCE) message.Text {
	const priorities = 8
	seen := map[string]bool{}
	for _, r := range statements {
		network := cmp.Or(strings.ToLower(r.Network), "compute")
		switch {
		case r.DSCP == nil || r.Priority == nil:
			return message.New("lossless.site-incomplete")
		case *r.DSCP < 0 || *r.DSCP >= snapshot.DSCPs:
			return message.New("lossless.site-dscp", "dscp", *r.DSCP)
		case *r.Priority < 0 || *r.Priority >= priorities:
			return message.New("lossless.site-priority", "priority", *r.Priority)
		case seen[network]:
			return message.New("lossless.site-twice", "network", network)
		}
		seen[network] = true
	}
	return message.Text{}
}

func (s *Site) roce() []report.RoCE {
	isOff := func(setting *bool) bool { return setting != nil && !*setting }
	var statements []report.RoCE
	for _, r := range s.RoCE {
		statements = append(statements, report.RoCE{
			Network: r.Network, DSCP: *r.DSCP, Priority: *r.Priority, NoPFC: isOff(r.PFC), NoECN: isOff(r.ECN),
		})
	}
	return statements
}
