package gpu

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// rankTable is HCCL's table of a job's ranks. It speaks of every host of the job, whichever host it was found on.
var rankTable = fact.Format{Name: "hccl-rank-table", Subject: fact.Fabric, Recognise: isRankTable, Parse: parseRankTable}

func isRankTable(in fact.Input) bool {
	text := strings.TrimSpace(head(in.Text))
	return strings.HasPrefix(text, "{") && strings.Contains(text, `"server_list"`) && strings.Contains(text, `"device_id"`)
}

// rankServer is one host's entry. Its numbers should be strings, but some tools write them bare; json.Number takes both.
type rankServer struct {
	ID      string `json:"server_id"`
	Devices []struct {
		Device  json.Number `json:"device_id"`
		Address string      `json:"device_ip"`
		Rank    json.Number `json:"rank_id"`
		SDID    looseText   `json:"super_device_id"`
	} `json:"device"`
}

// looseText is an id that is written as a string or as a bare number.
type looseText string

func (t *looseText) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*t = looseText(strings.Trim(string(data), `"`))
	}
	return nil
}

func parseRankTable(in fact.Input) ([]*snapshot.Reading, error) {
	var table struct {
		Servers []rankServer `json:"server_list"`
		Pods    []struct {
			ID      looseText    `json:"super_pod_id"`
			Servers []rankServer `json:"server_list"`
		} `json:"super_pod_list"`
	}
	if err := json.Unmarshal([]byte(in.Text), &table); err != nil {
		return nil, message.Error("hostdump.bad-rank-table", "error", err)
	}
	pods := map[string]string{}
	for _, pod := range table.Pods {
		if pod.ID == "" || len(pod.Servers) == 0 {
			return nil, message.Error("domain.unknown-pod-list")
		}
		for _, server := range pod.Servers {
			pods[server.ID] = string(pod.ID)
		}
	}
	var ranks []snapshot.Rank
	for i, server := range table.Servers {
		id := server.ID
		// A published table may mask every id to the same text. Its servers must still be told apart.
		if i > 0 && id == table.Servers[i-1].ID {
			id += " #" + strconv.Itoa(i+1)
		}
		for _, device := range server.Devices {
			gpu, ok := gpuIndex(device.Device.String())
			rank, err := strconv.Atoi(device.Rank.String())
			if !ok || err != nil {
				return nil, message.Error("hostdump.bad-rank", "server", server.ID)
			}
			ranks = append(ranks, snapshot.Rank{
				Rank: rank, Server: id, GPU: gpu, Address: device.Address, SuperPod: pods[server.ID], SDID: string(device.SDID),
			})
		}
	}
	if len(ranks) == 0 {
		return nil, message.Error("hostdump.no-gpu")
	}
	return []*snapshot.Reading{{Fabric: &snapshot.Fabric{Ranks: ranks}}}, nil
}
