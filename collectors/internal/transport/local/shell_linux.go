package local

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes a timeout end the tool that the shell is waiting for too.
func endWithChildren(sh *exec.Cmd) {
	sh.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	sh.Cancel = func() error { return syscall.Kill(-sh.Process.Pid, syscall.SIGKILL) }
}
