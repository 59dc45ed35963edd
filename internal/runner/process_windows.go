package runner

import (
	"os"
	"os/exec"
	"strconv"
)

const programName = "program.exe"

// killChildrenOnCancel reaches the processes that a compiler driver starts.
func killChildrenOnCancel(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}

// fatalSignal finds none: on Windows a crash is an exit status.
func fatalSignal(*os.ProcessState) string { return "" }
