package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"irls/internal/diag"
	"irls/internal/kir"
	"irls/internal/workspace"
)

type archFlag struct {
	Arch string `placeholder:"sm_80" help:"The GPU architecture to compile for."`
}

// input is the file that a command compiles.
type input struct {
	File string `arg:"" help:"An MLIR file, or - for standard input."`
	archFlag
}

type funcFlag struct {
	Func string `placeholder:"NAME" help:"Only this function, and what it calls."`
}

func (in *input) request(function string) workspace.Request {
	return workspace.Request{Func: strings.TrimPrefix(function, "@"), Arch: in.Arch, SourceName: filepath.Base(displayName(in.File))}
}

// compile reads the input for step, and shows the errors of the input that step fails with.
func (in *input) compile(env *environment, step func(*workspace.Document) error) error {
	document, err := env.read(in.File)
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
			err = env.write("", listing.Text)
		}
		return err
	})
}

type emitCommand struct {
	input
	funcFlag
	Output string `short:"o" placeholder:"OUT.cu" help:"Write the CUDA to this file, not to standard output."`
	Header string `placeholder:"OUT.h" help:"Also write a header that declares the launchers."`
}

func (c *emitCommand) Run(env *environment) error {
	if err := checkOutputs(c.File, c.Output, c.Header); err != nil {
		return err
	}
	return c.compile(env, func(document *workspace.Document) error {
		listing, err := c.export(env, document)
		if err == nil {
			err = env.write(c.Output, listing.Text)
		}
		return err
	})
}

// export returns the CUDA, and writes the header if one is wanted.
func (c *emitCommand) export(env *environment, document *workspace.Document) (kir.Listing, error) {
	if c.Header == "" {
		return document.CUDA(env.ctx, c.request(c.Func))
	}
	listing, header, err := document.CUDAWithHeader(env.ctx, c.request(c.Func))
	if err == nil {
		err = env.write(c.Header, header)
	}
	return listing, err
}

// checkOutputs refuses, before anything is written, outputs that would destroy the input or each other.
func checkOutputs(input string, outputs ...string) error {
	taken := []string{input}
	for _, output := range outputs {
		if output == "" || output == "-" {
			continue
		}
		for _, other := range taken {
			if sameFile(output, other) {
				return fmt.Errorf("writing %s would overwrite %s", output, other)
			}
		}
		if _, err := os.Stat(filepath.Dir(output)); err != nil {
			return fmt.Errorf("cannot write %s: %w", output, err)
		}
		taken = append(taken, output)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // A file that does not exist is the same as no other.
	second, _ := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || os.SameFile(first, second)
}

func (env *environment) write(path, text string) error {
	if path == "" || path == "-" {
		_, err := io.WriteString(env.stdout, text)
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}
