// Irls checks tensor programs written in MLIR, compiles them to CUDA, and serves editors.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

// The exit statuses.
const (
	exitOK      = 0
	exitInput   = 1 // the input has errors, or was refused
	exitUsage   = 2 // wrong usage, or a path that cannot be read or written
	exitIrlsBug = 3
)

// exit is the error of a command that has already said what went wrong.
type exit int

func (e exit) Error() string { return fmt.Sprint("exit status ", int(e)) }

type commands struct {
	Check   checkCommand   `cmd:"" help:"Report the errors in files, in folders of .mlir files, or in standard input (-)."`
	Version versionCommand `cmd:"" help:"Print the version."`
	Help    helpCommand    `cmd:"" help:"Print this help, or that of a command."`
}

// environment is all that a command reads and writes, apart from the paths that it is given.
type environment struct {
	ctx            context.Context
	stdin          fs.File
	stdout, stderr io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(&environment{ctx, os.Stdin, os.Stdout, os.Stderr}, os.Args[1:])
	stop()
	os.Exit(status)
}

func run(env *environment, args []string) (status int) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exit: // from kong, after it has printed help
			status = int(cause)
		default:
			env.complain("internal-error: irls has a bug: %v\n%s", cause, debug.Stack())
			status = exitIrlsBug
		}
	}()
	parser := kong.Must(&commands{},
		kong.Name("irls"), kong.Description("A language server and CUDA compiler for tensor programs written in MLIR."),
		kong.Writers(env.stdout, env.stderr), kong.Exit(func(status int) { panic(exit(status)) }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if err != nil {
		env.complain("%v\nRun 'irls help' for the commands and their flags.", err)
		return exitUsage
	}
	var said exit
	if err = command.Run(env); errors.As(err, &said) {
		return int(said)
	} else if err != nil {
		env.complain("%v", err)
		return exitUsage
	}
	return exitOK
}

func (env *environment) complain(format string, args ...any) {
	_, _ = fmt.Fprintf(env.stderr, "irls: "+format+"\n", args...) // There is nowhere else to say it.
}

type helpCommand struct {
	Command []string `arg:"" optional:""`
}

func (c *helpCommand) Run(env *environment) error { return exit(run(env, append(c.Command, "--help"))) }

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	_, err := fmt.Fprintln(env.stdout, "irls", version())
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
