//go:build !linux

package local

import "os/exec"

func endWithChildren(*exec.Cmd) {}
