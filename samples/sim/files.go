package sim

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"time"
)

const netFolder = "/sys/class/net"

// sysfsPort finds the port that a path below /sys/class/net belongs to, and the rest of the path.
// A port whose name holds a slash has no folder, as it could not on Linux.
func (b *linuxBox) sysfsPort(name string) (*port, string) {
	below, _ := strings.CutPrefix(name, netFolder+"/")
	folder, rest, _ := strings.Cut(below, "/")
	return b.port(folder), rest
}

func (b *linuxBox) port(name string) *port {
	for _, p := range b.device.ports {
		if p.name == name {
			return p
		}
	}
	return nil
}

// content gives a file's text. The caller holds the fabric's lock.
func (b *linuxBox) content(name string) (string, bool) {
	p, file := b.sysfsPort(name)
	switch {
	case name == "/proc/sys/kernel/hostname":
		return b.device.name, true
	case name == "/proc/uptime":
		return fmt.Sprintf("%.2f 0.00", time.Since(b.fabric.booted).Seconds()), true
	case name == "/sys/class/dmi/id/product_name":
		return either(b.device.host, "Simulated host", "Simulated switch"), true
	case name == "/sys/class/dmi/id/product_serial":
		return fmt.Sprintf("SIM%06d", b.device.number), true
	case p != nil && isECNSwitch(file):
		return "1", true
	case p != nil && file == "speed":
		return strconv.Itoa(either(p.peer != nil, p.speedMbps, -1)), true
	case p != nil && file == "carrier_down_count":
		return strconv.FormatUint(p.transitions/2, 10), true
	}
	content, ok := b.tree.files[name]
	return content, ok
}

func (b *linuxBox) stat(name string) (fs.FileInfo, error) {
	name = path.Clean(name)
	b.fabric.mu.RLock()
	defer b.fabric.mu.RUnlock()
	p, rest := b.sysfsPort(name)
	aboveNet := name == "/" || strings.HasPrefix(netFolder+"/", name+"/")
	ofPort := p != nil && (rest == "" || rest == "device" || ecnFolders[rest] != nil)
	folder := aboveNet || ofPort || b.tree.folders[name] != nil
	if _, file := b.content(name); !file && !folder {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fileInfo{path.Base(name), folder}, nil
}

func (b *linuxBox) readDir(_ context.Context, name string) ([]fs.DirEntry, error) {
	info, err := b.stat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		// The interpreter tests the last part of a pattern by listing it. Any error but "does not exist" means a file.
		return nil, fs.ErrInvalid
	}
	var entries []fs.DirEntry
	for _, entry := range b.tree.list(path.Clean(name)) {
		entries = append(entries, fs.FileInfoToDirEntry(fileInfo{entry, b.tree.folders[path.Join(name, entry)] != nil}))
	}
	if p, rest := b.sysfsPort(path.Clean(name)); p != nil {
		for _, entry := range ecnFolders[rest] {
			entries = append(entries, fs.FileInfoToDirEntry(fileInfo{entry, ecnFolders[rest+"/"+entry] != nil}))
		}
	}
	for _, p := range b.device.ports {
		if path.Clean(name) == netFolder && !strings.Contains(p.name, "/") {
			entries = append(entries, fs.FileInfoToDirEntry(fileInfo{p.name, true}))
		}
	}
	return entries, nil
}

type fileInfo struct {
	name   string
	folder bool
}

func (i fileInfo) Name() string      { return i.name }
func (i fileInfo) IsDir() bool       { return i.folder }
func (i fileInfo) Mode() fs.FileMode { return either(i.folder, fs.ModeDir|0o555, 0o444) }
func (fileInfo) Size() int64         { return 0 }
func (fileInfo) ModTime() time.Time  { return time.Time{} }
func (fileInfo) Sys() any            { return nil }
