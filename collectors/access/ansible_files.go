package access

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
)

func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return message.Error("live.in-file", "file", path, "cause", err)
}

func (f *inventoryFiles) text(path string) ([]byte, error) {
	text, recoded, err := readText(path, f.encoding, maxInventoryBytes)
	f.recoded = f.recoded || recoded
	return text, err
}

// readFolder reads every inventory in a folder, as "ansible -i FOLDER" does.
func (f *inventoryFiles) readFolder(folder string) error {
	others := []string{".bak", ".cfg", ".md", ".orig", ".pyc", ".retry", ".rst", ".swp", ".txt"}
	return walkFiles(folder, func(path string) error {
		if slices.Contains(others, filepath.Ext(path)) {
			return nil
		}
		text, err := f.text(path)
		if err == nil {
			err = f.read(text)
		}
		return inFile(filepath.Base(path), err)
	})
}

// walkFiles visits the files in and below a folder in the order of their names, but not hidden ones, backups or variables.
func walkFiles(folder string, visit func(path string) error) error {
	root := folder + string(filepath.Separator) // the separator makes the walk enter a symbolic link
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		name := entry.Name()
		ignored := strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "group_vars" || name == "host_vars"
		switch {
		case ignored && entry.IsDir():
			return filepath.SkipDir
		case ignored, !isRegular(path):
			return nil
		}
		return visit(path)
	})
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// finish reads group_vars and host_vars in a folder, and lists the hosts.
func (f *inventoryFiles) finish(folder string) ([]Target, error) {
	f.group("all")
	f.group("ungrouped")
	if err := f.readVariables(filepath.Join(folder, "group_vars"), f.groups); err != nil {
		return nil, err
	}
	if err := f.readVariables(filepath.Join(folder, "host_vars"), f.hosts); err != nil {
		return nil, err
	}
	return f.targets()
}

// variableSuffixes are in the order in which Ansible looks. It reads only the first that it finds.
var variableSuffixes = []string{"", ".yml", ".yaml", ".json"}

// readVariables goes by what the folder lists, so that a name in an inventory cannot lead to a file outside it.
func (f *inventoryFiles) readVariables(folder string, members map[string]*member) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return inFile(folder, err)
	}
	for _, suffix := range variableSuffixes {
		for _, entry := range entries {
			name, hasSuffix := strings.CutSuffix(entry.Name(), suffix)
			if m := members[name]; hasSuffix && m != nil && m.filed == nil {
				m.filed = variables{}
				if err := f.readVariablesAt(filepath.Join(folder, entry.Name()), m.filed); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// readVariablesAt reads a file, or a folder of them.
func (f *inventoryFiles) readVariablesAt(path string, into variables) error {
	if isFolder(path) {
		return walkFiles(path, func(file string) error {
			if !slices.Contains(variableSuffixes, filepath.Ext(file)) {
				return nil
			}
			return f.readVariablesAt(file, into)
		})
	}
	text, err := f.text(path)
	if err != nil || unreadableInventory(text) != nil { // a vault stays closed
		return inFile(path, err)
	}
	node, err := document.ReadYAML(text)
	into.setAll(node)
	return inFile(path, placed(err))
}
