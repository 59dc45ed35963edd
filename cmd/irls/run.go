package main

import (
	"cmp"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"irls/internal/runner"
	"irls/internal/workspace"
)

type runCommand struct {
	input
	On    runner.Device `enum:"auto,cpu,gpu" default:"auto" help:"Where to run: ${enum}. The CPU emulates a GPU."`
	Trace bool          `help:"Report each kernel launch on standard error."`
}

func (c *runCommand) Run(env *environment) error {
	err := c.compile(env, func(document *workspace.Document) error {
		if err := document.RequireMain(); err != nil {
			return err
		}
		choice, err := runner.Choose(env.ctx, c.On)
		if err != nil {
			return err
		}
		request := c.request("")
		request.Arch, request.Trace = cmp.Or(c.Arch, choice.Arch), c.Trace
		listing, err := document.CUDA(env.ctx, request)
		if err != nil {
			return err
		}
		if c.On == runner.Auto {
			env.complain("%s", choice.Reason)
		}
		// An interrupt must reach the compiler, and leave no temporary file.
		ctx, stop := signal.NotifyContext(env.ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
		return runner.Run(ctx, runner.Options{Source: listing.Text, Device: choice.Device, Arch: request.Arch, Stdout: env.stdout, Stderr: env.stderr})
	})
	var rejected *runner.CompileError
	var failed *runner.ProgramError
	switch {
	case errors.As(err, &rejected):
		env.complain("internal-error: %v", err)
		return exit(exitIrlsBug)
	case errors.As(err, &failed):
		env.complain("%v", err)
		return exit(exitInput)
	}
	return err
}
