package gpu

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// Each command starts with a test that the shell does by itself, so a machine without accelerators starts no process.
const (
	ifNvidia = `[ ! -e /dev/nvidiactl ] || `
	ifAMD    = `[ ! -e /dev/kfd ] || `
	ifAscend = `[ ! -e /dev/davinci_manager ] || `
	// A host whose GPU driver did not load still has its RDMA devices, and is the one most worth a look.
	ifAny = `[ ! -e /dev/nvidiactl ] && [ ! -e /dev/kfd ] && ` +
		`[ ! -e /dev/davinci_manager ] && [ ! -e /sys/class/infiniband ] || `
)

// SysfsCommand lists sysfs with one grep. It needs no root.
func SysfsCommand() fact.Command {
	return fact.Command{
		Run: ifAny + `( echo ` + SysfsStart + `; set -- ` + strings.Join(SystemFiles(), " ") + `; ` +
			`for n in /sys/devices/system/node/node*; do for c in "$n"/cpu[0-9]*; do ` +
			`set -- "$@" "$c/topology/physical_package_id"; break; done; done; ` +
			`for d in /sys/bus/pci/devices/*; do [ ! -e "$d/physfn" ] && read -r c <"$d/class" && cd -P "$d" || continue; ` +
			`case $c in ` + strings.Join(DeviceClasses(), "*|") + `*) ` +
			`set -- "$@" "$PWD"/` + strings.Join(DeviceFiles(), ` "$PWD"/`) + `;; esac; done; ` +
			`grep -sH . "$@"; grep -m1 -Hows hypervisor /proc/cpuinfo; echo ` + SysfsEnd + ` ) 2>/dev/null`,
		Parse: ParseSysfs, Gives: fact.Host | fact.Counters, Optional: true,
	}
}

// Commands lists what to ask a Linux host about its inside.
func Commands() []fact.Command {
	return []fact.Command{
		SysfsCommand(),
		{
			// Only root sees ACS. All other facts come from sysfs.
			Run:   ifAny + `{ PATH=$PATH:/usr/sbin:/sbin; lspci -D -vvv -d ::0604; } 2>/dev/null; true`,
			Parse: parseLive(readLspci), Gives: fact.Host, Optional: true, Root: true, Privileged: "lspci -D",
		},
		{
			// Some drivers refuse "-d FABRIC", and one unknown field fails a whole --query-gpu.
			Run:   ifNvidia + `nvidia-smi -q 2>/dev/null; true`,
			Parse: parseLive(readNvidiaQuery, readDriverFault), Gives: fact.Host, Optional: true,
		},
		{
			Run:   `[ ! -e /etc/nvidia-imex/nodes_config.cfg ] || nvidia-imex-ctl -N 2>/dev/null; true`,
			Parse: parseLive(readIMEX), Gives: fact.Host, Optional: true,
		},
		{
			Run: ifNvidia + `{ [ -z "$SLURM_JOB_ID" ] || echo "` + jobMark + ` $SLURM_GPUS_ON_NODE"; ` +
				`nvidia-smi --query-gpu=index,pci.bus_id,name,driver_version,pcie.link.gen.current,pcie.link.gen.max,` +
				`pcie.link.width.current,pcie.link.width.max --format=csv; nvidia-smi topo -m; } 2>/dev/null; true`,
			Parse: parseLive(readNvidiaCSV, readGPUMatrix, readDriverFault), Gives: fact.Host, Optional: true,
		},
		{
			Run:   ifAMD + `{ PATH=$PATH:/opt/rocm/bin; rocm-smi --showtopo --showbus; } 2>/dev/null; true`,
			Parse: parseLive(readROCm), Gives: fact.Host, Optional: true,
		},
		{
			Run: ifAscend + `{ PATH=$PATH:/usr/local/sbin; npu-smi info; npu-smi info -t topo; ` +
				`cat /etc/hccn.conf; } 2>/dev/null; true`,
			Parse: parseLive(readNPUInfo, readNPUMatrix, readHCCNConf), Gives: fact.Host, Optional: true,
		},
		{
			// Cards that form no super pod refuse the first question, and are asked no more.
			Run: ifAscend + `for d in /dev/davinci[0-9]*; do i=${d##*davinci}; q="-t spod-info -i $((i/2)) -c $((i%2))"; ` +
				`r=$(npu-smi info $q) || break; echo "npu-smi info $q"; echo "$r"; done 2>/dev/null; true`,
			Parse: parseLive(readSuperPod), Gives: fact.Host, Optional: true,
		},
		hccnCommand("link lldp speed fec mtu mac", fact.Ports|fact.Neighbors),
		hccnCommand("stat link_stat pfc prio_tc dscp_to_tc", fact.Counters),
		hccnCommand("optical", fact.Optics),
		hccnCommand("ip net_health", fact.Host),
	}
}

// hccnCommand asks every card, and prints each command line since most replies do not name their card.
// The map of DSCPs is given one at a time, and is asked for the one that HCCL uses by default.
func hccnCommand(options string, gives fact.TableSet) fact.Command {
	const tool = "/usr/local/Ascend/driver/tools/hccn_tool"
	return fact.Command{
		Run: ifAscend + `for d in /dev/davinci[0-9]*; do for o in ` + options + `; do i=${d##*davinci}; ` +
			`a=; [ "$o" != dscp_to_tc ] || a="dscp 33"; echo "hccn_tool -i $i -$o -g"; ` +
			tool + ` -i "$i" "-$o" -g $a; done; done 2>/dev/null; true`,
		Parse: parseLive(readHCCN), Gives: gives, Optional: true, Root: true, Privileged: tool,
	}
}
