//go:build unix

package runner

import (
	"os"
	"os/exec"
	"syscall"
)

const programName = "program"

// killChildrenOnCancel reaches the processes that a compiler driver starts, by giving it a group.
func killChildrenOnCancel(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

func fatalSignal(state *os.ProcessState) string {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String()
	}
	return ""
}
