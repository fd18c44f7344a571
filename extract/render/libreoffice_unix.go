//go:build unix

package render

import (
	"os/exec"
	"syscall"
)

// killChildrenToo makes cancelling cmd end its whole process group: soffice is
// only a launcher, and the work goes on in its child.
func killChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
