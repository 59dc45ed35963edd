// Irls checks tensor programs written in MLIR, compiles them to CUDA, and serves editors.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"irls/internal/explain"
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
	Check      checkCommand      `cmd:"" help:"Report the errors in files, in folders of .mlir files, or in standard input (-)."`
	Lower      lowerCommand      `cmd:"" help:"Print the kernel IR of a file."`
	Emit       emitCommand       `cmd:"" help:"Print the CUDA of a file."`
	Run        runCommand        `cmd:"" help:"Compile and run a file's @main, on a GPU or under emulation."`
	Fmt        fmtCommand        `cmd:"" help:"Fix the indentation and spacing of files, folders or standard input (-)."`
	Serve      serveCommand      `cmd:"" help:"Serve an editor. Bare irls does so too, unless its input is a terminal."`
	Explain    explainCommand    `cmd:"" help:"Print the page for a diagnostic code, an op or a steering attribute."`
	Dialect    dialectCommand    `cmd:"" help:"Teach irls a project's own dialects."`
	Completion completionCommand `cmd:"" help:"Print the script that makes a shell complete irls's commands."`
	Version    versionCommand    `cmd:"" help:"Print the version, and what it was built from."`
	Help       helpCommand       `cmd:"" help:"Print this help, or that of a command."`
}

// environment is all that a command reads and writes, apart from the paths that it is given.
type environment struct {
	ctx            context.Context
	stdin          fs.File
	stdout, stderr io.Writer
}

func main() {
	os.Exit(run(&environment{context.Background(), os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

func run(env *environment, args []string) (status int) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exit: // from kong, after it has printed help or completions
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
	answerShell(parser)
	command, err := parser.Parse(withCommand(flagsLast(args, parser.Model), isTerminal(env.stdin)))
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

// withCommand lets bare irls stand in for mlir-lsp-server, which editors start with flags at most.
func withCommand(args []string, terminal bool) []string {
	switch {
	case len(args) == 0 && terminal:
		return []string{"--help"}
	case len(args) == 1 && args[0] == "--version":
		return []string{"version"}
	case len(args) == 0 || strings.HasPrefix(args[0], "--") && args[0] != "--help":
		return append([]string{"serve"}, args...)
	}
	return args
}

func (env *environment) print(text string) error {
	_, err := io.WriteString(env.stdout, text)
	return err
}

func (env *environment) complain(format string, args ...any) {
	_, _ = fmt.Fprintf(env.stderr, "irls: "+format+"\n", args...) // There is nowhere else to say it.
}

type helpCommand struct {
	Command []string `arg:"" optional:"" predictor:"command"`
}

func (c *helpCommand) Run(env *environment) error { return exit(run(env, append(c.Command, "--help"))) }

type explainCommand struct {
	Topic string `arg:"" name:"code-or-op" predictor:"topic" help:"Such as type-mismatch or memref.subview."`
	dialectsFlag
}

func (c *explainCommand) Run(env *environment) error {
	page, err := explain.Page(c.Topic, c.languageFor(env, "-"))
	if err != nil {
		return err
	}
	return env.print(page)
}
