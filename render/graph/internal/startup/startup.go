// Package startup makes go-graphviz's init safe.
//
// That init compiles Graphviz to machine code and keeps it in the temporary folder, under a fixed name. There another
// user could replace the code, and a folder that cannot be written makes the init panic. The library has no setting
// for it, so this package points the temporary folder at a private one until that init has run.
//
// It is initialised first because Go takes packages in order of import path as their imports allow: go-graphviz
// waits for github.com/tetratelabs/wazero, which sorts after this one. So it may import only what wazero does.
package startup

import (
	"os"
	"path/filepath"
	"strconv"
)

var original, wasSet = redirect()

func redirect() (string, bool) {
	value, set := os.LookupEnv(tempVariable)
	_ = os.Setenv(tempVariable, cacheFolder()) // fails only on a NUL, which no variable that the path came from can hold
	return value, set
}

// Finish gives the program its temporary folder back.
func Finish() error {
	if wasSet {
		return os.Setenv(tempVariable, original)
	}
	return os.Unsetenv(tempVariable)
}

// cacheFolder is a folder that only this user can write to. Failing that it is a path under which
// nothing can be made, and the library then keeps no cache.
func cacheFolder() string {
	// Under sudo, HOME may be another user's.
	if caches, err := os.UserCacheDir(); err == nil && (isOurs(caches) || isOurs(filepath.Dir(caches))) {
		if folder := filepath.Join(caches, "railcheck"); usable(folder) {
			return folder
		}
	}
	if _, err := os.Stat(os.TempDir()); err == nil {
		if folder := filepath.Join(os.TempDir(), "railcheck-"+strconv.Itoa(os.Geteuid())); usable(folder) {
			return folder
		}
	}
	return os.DevNull
}

func isOurs(path string) bool {
	info, err := os.Stat(path)
	return err == nil && owned(info)
}

func usable(folder string) bool {
	if os.MkdirAll(folder, 0o700) != nil {
		return false
	}
	info, err := os.Lstat(folder)
	return err == nil && info.IsDir() && owned(info) && closed(info) && hasRoom(folder)
}

// hasRoom tries a write, of more than the compiled code's size where that is still to be written.
func hasRoom(folder string) bool {
	size := 8 << 20
	if cached, _ := filepath.Glob(filepath.Join(folder, "go-graphviz", "*", "*[0-9a-f]")); len(cached) > 0 {
		size = 1
	}
	probe, err := os.CreateTemp(folder, "probe")
	if err != nil {
		return false
	}
	_, err = probe.Write(make([]byte, size))
	closeErr := probe.Close()
	return os.Remove(probe.Name()) == nil && err == nil && closeErr == nil
}
