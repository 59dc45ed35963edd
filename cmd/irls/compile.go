package main

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"

	"irls/internal/diag"
	"irls/internal/workspace"
)

type archFlag struct {
	Arch string `placeholder:"sm_80" predictor:"arch" help:"The GPU architecture to compile for."`
}

// input is the file that a command compiles.
type input struct {
	File string `arg:"" help:"An MLIR file, or - for standard input."`
	archFlag
	dialectsFlag
}

type funcFlag struct {
	Func string `placeholder:"NAME" help:"Only this function, and what it calls."`
}

func (in *input) request(function string) workspace.Request {
	return workspace.Request{Func: strings.TrimPrefix(function, "@"), Arch: in.Arch, SourceName: filepath.Base(displayName(in.File))}
}

// compile reads the input for step, and shows the errors of the input that step fails with.
func (in *input) compile(env *environment, step func(*workspace.Document) error) error {
	document, err := env.read(in.File, in.languageFor(env, in.File))
	if err != nil {
		return err
	}
	var diagnostics []*diag.Diagnostic
	var refusal *workspace.Refusal
	var bug *workspace.Bug
	switch err := step(document); {
	case errors.As(err, &refusal):
		diagnostics = refusal.Diagnostics
	case errors.As(err, &bug):
		diagnostics = append(diagnostics, bug.Diagnostic())
	default:
		return err
	}
	var output bytes.Buffer
	printer{&output, displayName(in.File), document.Text(), isTerminal(env.stderr)}.print("text", diagnostics)
	if bug != nil {
		output.WriteString(bug.Stack)
	}
	_, err = output.WriteTo(env.stderr)
	return errors.Join(statusOf(diagnostics, false), err)
}

type lowerCommand struct {
	input
	funcFlag
	After string `placeholder:"PASS" help:"Stop after this pass."`
}

func (c *lowerCommand) Run(env *environment) error {
	request := c.request(c.Func)
	request.After = c.After
	return c.compile(env, func(document *workspace.Document) error {
		listing, err := document.KernelIR(env.ctx, request)
		if err == nil {
			err = env.print(listing.Text)
		}
		return err
	})
}
