package runner

import (
	"fmt"
	"strings"
)

// A MissingToolError says that a compiler is not installed.
type MissingToolError struct {
	Tool   string
	Advice string // what to install
}

func (e *MissingToolError) Error() string {
	return fmt.Sprintf("cannot find %s: %s", e.Tool, e.Advice)
}

// An UnavailableError says that this machine does not have the device that was asked for, or cannot build for it.
type UnavailableError struct {
	Device Device
	Reason string
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("cannot run on the %s: %s", strings.ToUpper(string(e.Device)), e.Reason)
}

// A CompileError says that the compiler rejected the text. For exported CUDA that is a bug in irls.
type CompileError struct {
	Compiler string
	Output   string
}

func (e *CompileError) Error() string {
	return fmt.Sprintf("%s cannot compile the exported CUDA:\n%s", e.Compiler, strings.TrimRight(e.Output, "\n"))
}

// A ProgramError says that the program ran and failed. It has written its own reason to Stderr.
type ProgramError struct {
	Status int    // -1 if a signal ended it
	Signal string // such as "aborted"; empty if it exited
}

func (e *ProgramError) Error() string {
	if e.Signal != "" {
		return "the program was ended by a signal: " + e.Signal
	}
	return fmt.Sprintf("the program exited with status %d", e.Status)
}
