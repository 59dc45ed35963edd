// Package lower turns checked MLIR into kernel IR: it fuses tensor ops, schedules each group as
// a kernel, and translates the code around them for the host. Invariants:
//   - What cannot be translated exactly is refused at its op, with the reason.
//   - [kir.Verify] accepts the module after every pass. Every module that is returned has been verified.
//   - [KernelAt] shows the kernel that [Module] would give, and reads only the ops near it.
//   - The same input gives the same output. Nothing here knows how C++ is spelled.
package lower

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/target"
	"irls/lower/internal/pass"
	"irls/lower/internal/translate"
)

// firstStep makes the module that the passes work on.
const firstStep = "translate"

// Options says what to lower, and how far. The zero value lowers a whole file for sm_80.
type Options struct {
	Func  string // only this function and what it calls; without its at sign
	Near  int32  // an offset in that function, if several modules have one of its name
	Arch  string // such as "sm_90"
	After string // the last pass to run; only a module that has had them all can be printed as CUDA
}

// An OptionError says that an option names something that does not exist.
type OptionError struct {
	Kind    string // "architecture", "pass" or "function"
	Value   string
	Choices []string
}

// longestList is how many choices a message names.
const longestList = 20

func (e *OptionError) Error() string {
	choices := strings.Join(e.Choices[:min(len(e.Choices), longestList)], ", ")
	switch {
	case len(e.Choices) == 0:
		return fmt.Sprintf("unknown %s %q; there is none to choose from", e.Kind, e.Value)
	case len(e.Choices) > longestList:
		choices += fmt.Sprintf(" and %d more", len(e.Choices)-longestList)
	}
	return fmt.Sprintf("unknown %s %q; the choices are %s", e.Kind, e.Value, choices)
}

// Module lowers a program that has no errors. A refusal is a [*diag.Diagnostic] and a bad option
// an [*OptionError]. Any other error is the context's, or a bug in irls.
func Module(ctx context.Context, program ir.Program, options Options) (*kir.Module, error) {
	gpu, err := options.target()
	if err != nil {
		return nil, err
	}
	passes, err := options.passes()
	if err != nil {
		return nil, err
	}
	function, err := options.function(program)
	if err != nil {
		return nil, err
	}
	// Verifying takes as long as the passes do, so it waits for the last. Only a failure looks for its cause.
	lowerTo := func(steps int) (m *kir.Module, invalid, err error) {
		if m, err = translate.Module(ctx, program, function, gpu); err != nil {
			return nil, nil, err
		}
		for _, p := range passes[:steps] {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			p.Run(m)
		}
		return m, kir.Verify(m, passes[steps-1].Form), nil
	}
	module, invalid, err := lowerTo(len(passes))
	if invalid == nil {
		return module, err
	}
	culprit := 1
	for ; culprit < len(passes); culprit++ {
		if _, earlier, err := lowerTo(culprit); err != nil {
			return nil, err
		} else if earlier != nil {
			invalid = earlier
			break
		}
	}
	return nil, fmt.Errorf("%s left invalid kernel IR: %w", passes[culprit-1].Name, invalid)
}

// CheckArch returns an [*OptionError] unless [Options] may name the architecture.
func CheckArch(name string) error {
	_, err := Options{Arch: name}.target()
	return err
}

// choose returns the position of the item with a name.
func choose[T any](kind, name string, items []T, nameOf func(T) string) (int, error) {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, &OptionError{kind, name, names}
}

func (o Options) target() (target.Target, error) {
	i, err := choose("architecture", cmp.Or(o.Arch, target.Default), target.All, func(t target.Target) string { return t.Name })
	return target.All[i], err
}

func (o Options) passes() ([]pass.Pass, error) {
	steps := append([]pass.Pass{{Name: firstStep, Form: kir.Scheduled}}, pass.Table...)
	if o.After == "" {
		return steps, nil
	}
	i, err := choose("pass", o.After, steps, func(p pass.Pass) string { return p.Name })
	return steps[:i+1], err
}

// function returns nil for the whole file.
func (o Options) function(program ir.Program) (*ir.Op, error) {
	if o.Func == "" {
		return nil, nil
	}
	functions := translate.Functions(program)
	i, err := choose("function", o.Func, functions, func(op *ir.Op) string { return op.Symbol() })
	if err != nil {
		return nil, err
	}
	for _, function := range functions[i+1:] {
		if function.Symbol() == functions[i].Symbol() && function.Offset() <= o.Near && o.Near < function.Offset()+function.Len {
			return function, nil
		}
	}
	return functions[i], nil
}
