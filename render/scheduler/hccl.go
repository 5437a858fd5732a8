package scheduler

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/placement"
)

// hcclTable is Ascend's rank table. Every value in it is a string.
type hcclTable struct {
	Status      string        `json:"status"`
	Version     string        `json:"version"`
	ServerCount string        `json:"server_count"`
	Servers     []*hcclServer `json:"server_list"`
	SuperPods   []*hcclPod    `json:"super_pod_list,omitempty"`
}

type hcclServer struct {
	ID      string       `json:"server_id"`
	Address string       `json:"host_ip,omitempty"`
	Devices []hcclDevice `json:"device,omitempty"`
}

type hcclDevice struct {
	ID      string `json:"device_id"`
	SDID    string `json:"super_device_id,omitempty"`
	Address string `json:"device_ip"`
	Rank    string `json:"rank_id"`
}

type hcclPod struct {
	ID      string       `json:"super_pod_id"`
	Servers []hcclServer `json:"server_list"`
}

// HCCL writes Ascend's rank table: version 1.2 where the servers are in super pods, and else 1.0. Super pods are numbered
// from 0 for the job. It fails, before it writes anything, if a card's address or SDID is not known.
func HCCL(w io.Writer, t *placement.RankTable) error {
	table := hcclTable{Status: "completed", Version: "1.0"}
	hasPods := slices.ContainsFunc(t.Ranks, func(r placement.Rank) bool { return r.Card().Domain != "" })
	if hasPods {
		table.Version = "1.2"
	}
	servers, pods := map[string]*hcclServer{}, map[string]*hcclPod{}
	for number := range t.Ranks {
		rank := &t.Ranks[number]
		card := rank.Card()
		switch {
		case card.Address == "":
			return message.Error("domain.hccl-no-address", "host", rank.Host, "card", rank.GPU)
		case hasPods && card.Domain == "":
			return message.Error("domain.hccl-no-pod", "host", rank.Host)
		case hasPods && card.SDID == "":
			return message.Error("domain.hccl-no-sdid", "host", rank.Host, "card", rank.GPU)
		}
		server := servers[rank.Host]
		if server == nil {
			server = &hcclServer{ID: rank.Host}
			servers[rank.Host] = server
			table.Servers = append(table.Servers, server)
			if hasPods {
				server.Address = card.HostAddress
				table.addToPod(pods, card.Domain, rank.Host)
			}
		}
		server.Devices = append(server.Devices, hcclDevice{
			ID: strconv.Itoa(rank.GPU), SDID: card.SDID, Address: card.Address, Rank: strconv.Itoa(number),
		})
	}
	table.ServerCount = strconv.Itoa(len(table.Servers))
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(table)
}

func (t *hcclTable) addToPod(pods map[string]*hcclPod, domain, server string) {
	if pods[domain] == nil {
		pods[domain] = &hcclPod{ID: strconv.Itoa(len(t.SuperPods))}
		t.SuperPods = append(t.SuperPods, pods[domain])
	}
	pods[domain].Servers = append(pods[domain].Servers, hcclServer{ID: server})
}
