//go:build !unix

package render

import (
	"os/exec"
	"strconv"
)

// killChildrenToo makes cancelling cmd end its whole process tree: soffice is
// only a launcher, and the work goes on in its child.
func killChildrenToo(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		if exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() == nil {
			return nil
		}
		return cmd.Process.Kill()
	}
}
