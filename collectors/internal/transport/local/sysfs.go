package local

import (
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/parse/gpu"
)

// pageBytes is the most that a file of sysfs holds, and a whole PCIe configuration space.
const pageBytes = 4096

// content is empty for a file that is absent or refuses to be read, as many do while a link is down.
func (m Machine) content(path string) []byte {
	file, err := os.Open(filepath.Join(m.Top, path))
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, pageBytes))
	return data
}

func (m Machine) value(path string) string {
	line, _, _ := strings.Cut(string(m.content(path)), "\n")
	return strings.TrimSpace(line)
}

func (m Machine) exists(path string) bool {
	_, err := os.Stat(filepath.Join(m.Top, path))
	return err == nil
}

// within writes a path as the host sees it.
func (m Machine) within(path string) string {
	below, _ := filepath.Rel(m.Top, path) // both are absolute
	return "/" + filepath.ToSlash(below)
}

func (m Machine) glob(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(m.Top, pattern)) // fails only on a bad pattern
	for i, path := range paths {
		paths[i] = m.within(path)
	}
	return paths
}

// listing is what gpu.SysfsCommand prints, and for root each bridge's configuration space, which
// holds ACS. It is empty on a machine that shows no PCI bus.
func (m Machine) listing() string {
	functions := m.glob("/sys/bus/pci/devices/*")
	if len(functions) == 0 {
		return ""
	}
	lines := []string{gpu.SysfsStart}
	list := func(folder string, patterns ...string) {
		for _, pattern := range patterns {
			for _, path := range m.glob(folder + pattern) {
				if value := m.value(path); value != "" {
					lines = append(lines, path+":"+value)
				}
			}
		}
	}
	list("", gpu.SystemFiles()...)
	for _, node := range m.glob("/sys/devices/system/node/node*") {
		if cpus := m.glob(node + "/cpu[0-9]*"); len(cpus) > 0 {
			list(cpus[0], "/topology/physical_package_id")
		}
	}
	for _, link := range functions {
		class := m.value(link + "/class")
		wanted := slices.ContainsFunc(gpu.DeviceClasses(), func(start string) bool { return strings.HasPrefix(class, start) })
		target, err := filepath.EvalSymlinks(filepath.Join(m.Top, link))
		if err != nil || !wanted || m.exists(link+"/physfn") {
			continue
		}
		folder := m.within(target)
		list(folder+"/", gpu.DeviceFiles()...)
		if m.Root && strings.HasPrefix(class, "0x0604") {
			lines = append(lines, folder+"/config:"+hex.EncodeToString(m.content(folder+"/config")))
		}
	}
	// The first processor's flags end within the first page.
	if slices.Contains(strings.Fields(string(m.content("/proc/cpuinfo"))), "hypervisor") {
		lines = append(lines, gpu.Hypervisor)
	}
	return strings.Join(append(lines, gpu.SysfsEnd, ""), "\n")
}
