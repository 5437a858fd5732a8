package sonic

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// qosTables are all that is fetched or kept of CONFIG_DB, whose other tables hold SNMP communities and keys.
var qosTables = []string{"PORT_QOS_MAP", "DSCP_TO_TC_MAP", "TC_TO_QUEUE_MAP", "TC_TO_PRIORITY_GROUP_MAP", "QUEUE", "WRED_PROFILE"}

// qosTablesCommand prints those tables in the layout of config_db.json. The switch sends nothing else.
var qosTablesCommand = fact.Command{
	Run: `s="{"; for t in ` + strings.Join(qosTables, " ") + `; do o=$(sonic-cfggen -d --var-json "$t") || break; ` +
		`printf '%s"%s": %s\n' "$s" "$t" "${o:-null}"; s=,; done 2>/dev/null; [ "$s" != , ] || echo "}"`,
	Parse: parseConfigDB, Gives: fact.Counters, Optional: true,
}

func isConfigDB(in fact.Input) bool {
	if !strings.HasPrefix(strings.TrimSpace(head(in.Text)), "{") {
		return false
	}
	// A configuration's first key is a table's name, which is in capitals.
	_, first, _ := strings.Cut(head(in.Text), `"`)
	first, _, _ = strings.Cut(first, `"`)
	return first == strings.ToUpper(first) && fact.HasAny(in.Text, `"PORT_QOS_MAP"`, `"DSCP_TO_TC_MAP"`, `"DEVICE_METADATA"`)
}

// usedTables is the configuration with only the switch's name and the tables that are read.
func usedTables(in fact.Input) string {
	var kept []string
	if name := gjson.Get(in.Text, hostnamePath); name.Type == gjson.String {
		kept = append(kept, `"DEVICE_METADATA": {"localhost": {"hostname": `+name.Raw+`}}`)
	}
	// A whole configuration leaves out the tables that are empty.
	isWhole := gjson.Get(in.Text, "DEVICE_METADATA").Exists() && gjson.Get(in.Text, "PORT").Exists()
	for _, name := range qosTables {
		if table := gjson.Get(in.Text, name); table.Exists() || isWhole {
			kept = append(kept, strconv.Quote(name)+": "+cmp.Or(table.Raw, "{}"))
		}
	}
	return "{" + strings.Join(kept, ",\n") + "}\n"
}

const hostnamePath = "DEVICE_METADATA.localhost.hostname"

// configDB holds each table's rows by their keys.
type configDB map[string]map[string]gjson.Result

// parseConfigDB reads config_db.json, or some of its tables.
func parseConfigDB(in fact.Input) ([]*snapshot.Reading, error) {
	if !gjson.Valid(in.Text) {
		return nil, message.Error("linux.bad-json", "tool", "SONiC")
	}
	used, db := gjson.Parse(usedTables(in)), configDB{}
	for name, table := range used.ForEach {
		db[name.Str] = table.Map()
	}
	var b fact.Builder
	b.Name = fact.Text(used.Get(hostnamePath).Str)
	marking := db.markingQueues()
	for _, key := range slices.Sorted(maps.Keys(db["PORT_QOS_MAP"])) {
		if key == "global" {
			continue
		}
		row := db["PORT_QOS_MAP"][key]
		qos := db.sorting(row)
		for port := range strings.SplitSeq(key, ",") {
			*b.QoS(port) = qos
			b.Detail(port).PFC = fact.FeatureOn(linux.Priorities(row.Get("pfc_enable").String()))
			if marking != nil {
				b.Detail(port).ECN = fact.FeatureOn(marking[port])
			}
		}
	}
	db.readDefaults(&b, marking != nil)
	return done(&b), nil
}

// readDefaults says what holds for a port that PORT_QOS_MAP leaves out, and for a table of DSCPs that was saved alone.
func (db configDB) readDefaults(b *fact.Builder, knowsQueues bool) {
	if _, listsPorts := db["PORT_QOS_MAP"]; listsPorts {
		global := db.sorting(db["PORT_QOS_MAP"]["global"])
		global.Trust = cmp.Or(global.Trust, snapshot.TrustNone)
		b.DeviceQoS().QoS, b.DeviceQoS().PFC = &global, &snapshot.Feature{}
		if knowsQueues && len(db["WRED_PROFILE"]) == 0 {
			b.DeviceQoS().ECN = &snapshot.Feature{}
		}
		return
	}
	if len(db["DSCP_TO_TC_MAP"]) == 1 {
		for _, only := range db["DSCP_TO_TC_MAP"] {
			b.DeviceQoS().QoS = &snapshot.QoS{Priorities: mappingOf(only)}
		}
	}
}

// sorting follows a row of PORT_QOS_MAP to the maps that it names.
func (db configDB) sorting(row gjson.Result) snapshot.QoS {
	qos := snapshot.QoS{
		Priorities: mappingOf(db.named("DSCP_TO_TC_MAP", row.Get("dscp_to_tc_map"))),
		Queues:     mappingOf(db.named("TC_TO_QUEUE_MAP", row.Get("tc_to_queue_map"))),
		Groups:     mappingOf(db.named("TC_TO_PRIORITY_GROUP_MAP", row.Get("tc_to_pg_map"))),
	}
	switch {
	case row.Get("dscp_to_tc_map").Exists():
		qos.Trust = snapshot.TrustDSCP
	case row.Get("dot1p_to_tc_map").Exists():
		qos.Trust = snapshot.TrustPCP
	}
	// A DSCP that its map leaves out goes to class 0.
	for dscp := range snapshot.DSCPs {
		if _, listed := qos.Priorities.Of(dscp); !listed && qos.Priorities != "" {
			qos.Priorities = qos.Priorities.With(dscp, 0)
		}
	}
	return qos
}

// named finds a row by a reference to it, which older releases write as "[TABLE|NAME]".
func (db configDB) named(table string, reference gjson.Result) gjson.Result {
	return db[table][strings.TrimPrefix(strings.Trim(reference.String(), "[]"), table+"|")]
}

func mappingOf(row gjson.Result) (m snapshot.Mapping) {
	for key, value := range row.ForEach {
		from, err := strconv.Atoi(key.Str)
		if to := fact.Count(value.String()); err == nil && to.Known() {
			m = m.With(from, int(to.Value))
		}
	}
	return m
}

// markingQueues gives each port's queues that mark, from keys such as "Ethernet0|3" and "Ethernet0,Ethernet4|3-4".
// It is nil if the tables that would tell were not saved.
func (db configDB) markingQueues() map[string][]int {
	const mostQueues = 16
	if _, listsQueues := db["QUEUE"]; !listsQueues {
		return nil
	}
	marking := map[string][]int{}
	for key, row := range db["QUEUE"] {
		reference, parts := row.Get("wred_profile"), strings.Split(key, "|")
		if !reference.Exists() || len(parts) < 2 {
			continue
		}
		if _, listsProfiles := db["WRED_PROFILE"]; !listsProfiles {
			return nil
		}
		if !marks(db.named("WRED_PROFILE", reference).Get("ecn").String()) {
			continue
		}
		first, last, _ := strings.Cut(parts[len(parts)-1], "-")
		for port := range strings.SplitSeq(parts[len(parts)-2], ",") {
			for queue := fact.Int(first); queue <= min(fact.Int(cmp.Or(last, first)), mostQueues); queue++ {
				marking[port] = append(marking[port], queue)
			}
			slices.Sort(marking[port])
		}
	}
	return marking
}

// marks reads a profile's "ecn", which names the colours of packet that are marked. Packets are green unless policed.
func marks(ecn string) bool { return fact.HasAny(ecn, "all", "green") }
