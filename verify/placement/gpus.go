package placement

import (
	"cmp"
	"slices"
)

// mostGPUs bounds what a plan or a flag can make of one host.
const mostGPUs = 1024

// CountsFromOne reports whether a plan numbers a host's GPUs from 1, as sheets that people write often do. It does when
// it names 1, 2, 3 and so on with no gap, and leaves no GPU over to be number 0. named is sorted and has no repeats,
// and count is how many GPUs the host has, or 0 where that is unknown.
func CountsFromOne(named []int, count int) bool {
	n := len(named)
	return n > 0 && named[0] == 1 && named[n-1] == n && n >= count
}

// shareGPUs gives each port its GPUs, and returns their number. count is 0 where only the plan can tell that.
func shareGPUs(ports []computePort, places, count int) int {
	if named := namedGPUs(ports); named != nil {
		return shareAsNamed(ports, named, count)
	}
	if ports[0].Rail != nil {
		count = cmp.Or(count, places)
	}
	count = min(count, mostGPUs)
	// GPUs and rails are matched in order.
	for i := range ports {
		p := &ports[i]
		from := p.place * count / places
		to := max(from+1, (p.place+1)*count/places)
		p.serve(from, min(to, count))
	}
	return count
}

// namedGPUs lists, in order, the GPUs that the plan names. It is nil unless the plan names one for every port.
func namedGPUs(ports []computePort) []int {
	var named []int
	for _, p := range ports {
		if p.end.GPU == nil || *p.end.GPU < 0 || *p.end.GPU >= mostGPUs {
			return nil
		}
		named = insertOnce(named, *p.end.GPU)
	}
	return named
}

// shareAsNamed lets a port serve the GPU that the plan names for it, and the unnamed ones after that.
// Ports that name GPUs 1, 3, 5 and 7 serve the pairs that those are in.
func shareAsNamed(ports []computePort, named []int, count int) int {
	step := 1
	if len(named) > 1 {
		step = named[1] - named[0]
	}
	offset := 0
	if CountsFromOne(named, count) {
		offset = 1
	} else if named[0] < step {
		offset = named[0]
	}
	count = min(cmp.Or(count, named[len(named)-1]-offset+step), mostGPUs)
	for i := range ports {
		p := &ports[i]
		to := count
		if next := slices.Index(named, *p.end.GPU) + 1; next < len(named) {
			to = min(named[next]-offset, count)
		}
		p.serve(*p.end.GPU-offset, to)
	}
	return count
}

func (p *computePort) serve(from, to int) {
	for gpu := from; gpu < to; gpu++ {
		p.GPUs = append(p.GPUs, gpu)
	}
}
