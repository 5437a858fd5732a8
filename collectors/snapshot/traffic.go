package snapshot

// Test is one run of a traffic tool: a flow from A to Z, or a collective among Hosts.
type Test struct {
	// Tests with the same Run and Round ran at the same time. A test without a Round ran alone.
	// Run tells one file, or one run of the script, from another.
	Run   string `json:"run,omitempty"`
	Round string `json:"round,omitempty"`
	// Row is the test's row in its file, where the file is a table.
	Row int `json:"row,omitempty"`
	// Tool is "perftest", "iperf3", "nccl-tests" or "hccl-test", or empty where the results do not say.
	Tool string  `json:"tool,omitempty"`
	A    TestEnd `json:"a,omitzero"`
	Z    TestEnd `json:"z,omitzero"`

	// Gbps is the rate in one direction. BothWays marks a test in which Z sent to A too, at about the same rate.
	Gbps      *float64 `json:"gbps,omitempty"`
	BothWays  bool     `json:"both_ways,omitempty"`
	LatencyUS *float64 `json:"latency_us,omitempty"`
	// Failed marks a test that ended in an error, and CutShort one whose output stops midway. Neither counts as fast.
	Failed   bool `json:"failed,omitempty"`
	CutShort bool `json:"cut_short,omitempty"`
	// Path lists the switches that the flow was seen to cross, in order, each by a name or an address. It may leave some out.
	Path []string `json:"path,omitempty"`

	Collective *Collective `json:"collective,omitempty"`
}

// TestEnd is one end of a flow, in whichever ways the results name it.
type TestEnd struct {
	Device string `json:"device,omitempty"`
	// Port is any name of the port, such as the plan's, the interface's or the RDMA device's.
	Port string `json:"port,omitempty"`
	// Address is an IP address without a prefix length, and LID an address in an InfiniBand subnet.
	Address string `json:"address,omitempty"`
	LID     int    `json:"lid,omitempty"`
}

// Collective is what nccl-tests or hccl_test measured at its largest message size.
type Collective struct {
	// Name is the operation, such as "all_reduce", where the output says it.
	Name                string   `json:"name,omitempty"`
	Hosts               []string `json:"hosts,omitempty"`
	Ranks               int      `json:"ranks,omitempty"`
	Bytes               int64    `json:"bytes,omitempty"`
	BusGBytesPerS       *float64 `json:"bus_gbytes_per_s,omitempty"`
	AlgorithmGBytesPerS *float64 `json:"algorithm_gbytes_per_s,omitempty"`
}

// ForwardingTable is the unicast table of one InfiniBand switch.
type ForwardingTable struct {
	GUID string `json:"guid"`
	// Name is the switch's name, where the dump gives one.
	Name string `json:"name,omitempty"`
	// Ports holds, for each LID, the number of the port that leads to it. It is 0 where no cable does.
	Ports []byte `json:"ports"`
}
