package hosts

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// fewestAgreeing is how many must agree before what they have counts as the design.
const fewestAgreeing = 3

// hostKind are the hosts of one kind.
type hostKind struct {
	members []*server
	// gpus and nics are the counts that most members have, or 0. allNear says that most have a NIC on each GPU's switch.
	gpus    int
	nics    map[nicList]int
	allNear bool
	// nicForEach says that in most members, GPUs that share their NICs have at least one each.
	nicForEach bool
	// mesh is the link that joins all the GPUs of most members, or empty.
	mesh string
}

// sortIntoKinds groups hosts by what no fault changes: their model, their GPUs' model, and roughly how many those are.
func sortIntoKinds(servers []*server) []*hostKind {
	type kind struct {
		model, gpu, link string
		size             int
	}
	keys, linkOf := make([]kind, len(servers)), map[[2]string]string{}
	for i, s := range servers {
		keys[i] = kind{model: s.Model(), size: bits.Len(uint(max(s.GPUCount*2-1, 0)))}
		keys[i].gpu, _ = tally.Of(s.GPUs, func(c report.Card) string {
			if c.PCI != nil {
				return cmp.Or(c.PCI.ID, c.Model)
			}
			return c.Model
		}).Top()
		if keys[i].gpu == "" {
			// A matrix names no model, but each generation of GPU has its own link.
			keys[i].link, _, _ = s.usualPeerLink()
			if keys[i].link != "" {
				linkOf[[2]string{s.Model(), s.shape()}] = keys[i].link
			}
		}
	}
	byKind := map[kind]*hostKind{}
	var kinds []*hostKind
	for i, s := range servers {
		key := keys[i]
		if key.gpu == "" && key.link == "" {
			key.link = linkOf[[2]string{s.Model(), s.shape()}]
		}
		// Without a model, hosts that show no GPU have nothing to say that they are alike.
		s.kind = byKind[key]
		if s.kind == nil || key == (kind{}) && len(s.rails) == 0 {
			s.kind = &hostKind{}
			byKind[key] = s.kind
			kinds = append(kinds, s.kind)
		}
		s.kind.members = append(s.kind.members, s)
	}
	for _, k := range kinds {
		k.count()
	}
	return kinds
}

func (k *hostKind) count() {
	k.gpus = majority(k.members, func(s *server) int { return s.GPUCount })
	k.nicForEach = majority(k.members, func(s *server) bool {
		return len(s.groups) > 0 && !slices.ContainsFunc(s.groups, (*gpuGroup).hasTooFewNICs)
	})
	k.mesh = majority(k.members, (*server).mesh)
	k.allNear = majority(k.members, func(s *server) bool {
		lacksNearNIC := func(row []snapshot.Distance) bool { return !slices.ContainsFunc(row, report.IsNear) }
		return len(s.GPUs) > 0 && !slices.ContainsFunc(s.Distances, lacksNearNIC)
	})
	byList := map[nicList][]*server{}
	for _, s := range k.members {
		byList[s.nicsListedBy()] = append(byList[s.nicsListedBy()], s)
	}
	k.nics = map[nicList]int{}
	for list, members := range byList {
		k.nics[list] = majority(members, (*server).nicCount)
	}
}

// majority is what at least two in three have, or zero.
func majority[K comparable](members []*server, key func(*server) K) K {
	usual, _ := tally.Of(members, key).Usual(tally.TwoThirds, 2)
	return usual
}

// shape spells how many NICs each GPU has at each distance.
func (s *server) shape() string { return strings.Join(s.perGPU(s.nicsByDistance), ";") }

func (s *server) perGPU(describe func(g int) string) []string {
	var parts []string
	for g := range s.GPUs {
		part := describe(g)
		if part == "" {
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

func (s *server) nicsByDistance(g int) string {
	var counts [snapshot.SYS + 1]int
	for n, far := range s.Distances[g] {
		if !s.NICs[n].IsFurtherPort() {
			counts[min(far, snapshot.SYS)]++
		}
	}
	var words []string
	for far := snapshot.PIX; far <= snapshot.SYS; far++ {
		if counts[far] > 0 {
			words = append(words, strconv.Itoa(counts[far])+" "+far.String())
		}
	}
	return strings.Join(words, ", ")
}

// nearestBy lists something of each GPU's nearest NICs. It is nil unless that is known of them all.
func (s *server) nearestBy(pick func(*report.Card) string) []string {
	return s.perGPU(func(g int) string {
		nics, _ := s.Nearest(g)
		nics = slices.DeleteFunc(nics, func(n int) bool { return s.NICs[n].IsFurtherPort() })
		words := make([]string, len(nics))
		for i, n := range nics {
			words[i] = pick(&s.NICs[n])
			if words[i] == "" {
				return ""
			}
		}
		return strings.Join(slices.Compact(words), ", ")
	})
}

func (s *server) nearestNames() []string { return s.nearestBy((*report.Card).RDMAName) }

func (s *server) nearestPorts() []string {
	return s.nearestBy(func(c *report.Card) string { return cmp.Or(c.Port, c.Address) })
}

// trait is something that hosts of one kind have alike. Its value is a word for each GPU, or one for the host.
type trait struct {
	name  string
	value func(*server) []string
	// built marks a trait of how the cards sit. One of these that differs explains the later ones.
	built bool
}

var traits = []trait{
	{"pairing", (*server).nearestPorts, true},
	{"numbering", (*server).nearestNames, true},
	{"topology", func(s *server) []string { return s.perGPU(s.nicsByDistance) }, true},
	{"gpu-links", func(s *server) []string {
		if _, _, known := s.usualPeerLink(); s.unlinked || known == 0 {
			return nil
		}
		return s.perGPU(func(g int) string { return strings.Join(strings.Fields(strings.Join(s.peerLinks(g), " ")), " ") })
	}, true},
	{"firmware", func(s *server) []string {
		var versions []string
		for _, nic := range s.Host.NICs {
			versions = append(versions, nic.Firmware)
		}
		slices.Sort(versions)
		return oneWord(strings.Join(slices.DeleteFunc(slices.Compact(versions), func(v string) bool { return v == "" }), ", "))
	}, false},
	{"gpudirect", func(s *server) []string { return oneWord(s.Host.GPUDirect) }, false},
	{"driver", func(s *server) []string { return oneWord(s.Host.GPUDriver) }, false},
}

func oneWord(word string) []string {
	if word == "" {
		return nil
	}
	return []string{word}
}

// variant is the hosts that have one value of a trait.
type variant struct {
	value   []string
	members []*server
}

// checkOddHosts finds, among hosts of one kind, those that differ from the rest.
func checkOddHosts(run *hostRun) {
	checked := 0
	for _, k := range run.kinds {
		if run.f.Options.OneJob {
			// A host is held against the sound hosts of its job. In a small job, a faulty one could pass for the usual.
			leftOut := func(s *server) bool { return !s.InScope || s.short || s.misplaced }
			k = &hostKind{members: slices.DeleteFunc(slices.Clone(k.members), leftOut)}
		}
		if len(k.members) < 2 {
			continue
		}
		explained := map[*server]bool{}
		for _, s := range k.members {
			explained[s] = s.short || s.misplaced
			if s.InScope {
				checked++
			}
		}
		for _, t := range traits {
			variants := k.variants(t)
			for _, odd := range variants[min(1, len(variants)):] {
				members := slices.DeleteFunc(slices.Clone(odd.members), func(s *server) bool {
					return !s.InScope || t.built && explained[s]
				})
				for _, s := range members {
					explained[s] = explained[s] || t.built
				}
				run.reportVariant(t, variants[0], odd, members)
			}
		}
	}
	run.cover("host-outlier", checked, 0)
}

// variants lists the values that a trait takes, the commonest first.
func (k *hostKind) variants(t trait) []*variant {
	byValue := map[string]*variant{}
	var variants []*variant
	for _, s := range k.members {
		if value := t.value(s); value != nil {
			key := strings.Join(value, "\x00")
			if byValue[key] == nil {
				byValue[key] = &variant{value: value}
				variants = append(variants, byValue[key])
			}
			byValue[key].members = append(byValue[key].members, s)
		}
	}
	slices.SortStableFunc(variants, func(a, b *variant) int { return len(b.members) - len(a.members) })
	return variants
}

func (run *hostRun) reportVariant(t trait, usual, odd *variant, members []*server) {
	var differing []int
	for i := range min(len(odd.value), len(usual.value)) {
		if odd.value[i] != usual.value[i] {
			differing = append(differing, i)
		}
	}
	if len(members) == 0 || len(differing) == 0 {
		return
	}
	at := differing[0]
	gpusOf := func(s *server) (names []string) {
		for _, g := range differing {
			names = append(names, s.GPUs[g].String())
		}
		return names
	}
	how := func(s *server) plan.Text {
		what := message.New("host.trait-" + t.name)
		if t.built {
			what = message.New("host.of-gpu", "trait", what, "gpu", s.GPUs[at].String())
		}
		text := message.New("host.differs", "what", what, "here", odd.value[at], "usual", usual.value[at],
			"count", len(usual.members), "like", usual.members[0].Name)
		if len(differing) == 1 {
			return text
		}
		others := gpusOf(s)[1:]
		return words.Sentences(text, message.New("host.differ-too", "gpus", others, "count", len(others)))
	}
	// Many hosts that differ alike are a second batch, which is one thing to know.
	if len(odd.members) == len(usual.members) || len(odd.members) > words.NamesListed && len(odd.members)*10 > len(usual.members) {
		names := make([]string, len(members))
		for i, s := range members {
			names[i] = s.Name
		}
		finding := check.DeviceFinding(report.KindHostOutlier, report.Warning, members[0].Device, t.name,
			message.New("host.about", "host", words.SomeOf(names), "what", how(members[0])))
		finding.Devices = names
		run.Findings = append(run.Findings, finding)
		return
	}
	for _, s := range members {
		var marks []string
		if t.built {
			marks = gpusOf(s)
		}
		text := message.New("host.about", "host", s.Name, "what", how(s))
		// With the same cards in the same places, a list of RDMA names that serves the others picks a wrong port here.
		ports := s.nearestPorts()
		if t.name == "numbering" && ports != nil && slices.Equal(ports, usual.members[0].nearestPorts()) {
			finding := run.report(report.KindHostOutlier, report.Error, s, t.name,
				message.New("host.renumbered", "differs", text, "port", ports[at]), marks...)
			run.job("rename-nics", report.Network, s.Device, message.New("host.job-rename", "place", s.Place()), how(s), finding)
			continue
		}
		run.report(report.KindHostOutlier, report.Warning, s, t.name, text, marks...)
	}
}
