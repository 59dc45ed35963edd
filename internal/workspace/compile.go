package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"irls/cudagen"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/source"
	"irls/lower"
)

// Request says what to compile, and how.
type Request struct {
	Func       string // with or without its at sign; empty for the whole file
	Arch       string // empty for the default
	After      string // the pass to stop after; empty for all
	SourceName string // for the comments in the output
	Trace      bool   // report each launch on standard error
	// Near is an offset in the function, if several parts or modules have one of its name.
	Near int32
}

// Refusal says why a file cannot be compiled: its errors, or the op that has no exact translation.
type Refusal struct{ Diagnostics []*diag.Diagnostic }

func (r *Refusal) Error() string { return r.Diagnostics[0].Message }

// KernelIR returns the text of the lowered program. Like the others here, it fails with a
// [*Refusal], a [*Bug], the context's error, or else an error in the request.
func (d *Document) KernelIR(ctx context.Context, request Request) (listing kir.Listing, err error) {
	defer catchBug(&err)
	module, err := d.lower(ctx, request)
	if err != nil {
		return listing, err
	}
	return module.Text(), nil
}

// CUDA returns the program as one .cu file.
func (d *Document) CUDA(ctx context.Context, request Request) (listing kir.Listing, err error) {
	defer catchBug(&err)
	module, err := d.lower(ctx, request)
	if err != nil {
		return listing, err
	}
	return cudagen.Source(module, request.printing()), nil
}

func (r Request) printing() cudagen.Options {
	return cudagen.Options{SourceName: r.SourceName, Trace: r.Trace}
}

// CUDAWithHeader also returns a header that declares the launchers.
func (d *Document) CUDAWithHeader(ctx context.Context, request Request) (listing kir.Listing, header string, err error) {
	defer catchBug(&err)
	module, err := d.lower(ctx, request)
	if err != nil {
		return listing, "", err
	}
	return cudagen.Source(module, request.printing()), cudagen.Header(module, request.printing()), nil
}

// CheckArch returns an error that lists the choices, unless name is an architecture or empty.
func CheckArch(name string) error { return lower.CheckArch(name) }

// RequireMain refuses a file that is no whole program.
func (d *Document) RequireMain() (err error) {
	defer catchBug(&err)
	for function := range d.Functions() {
		if function.Symbol() == "main" && function.Name == "func.func" {
			return nil
		}
	}
	if err := d.requireValid(d.Programs()...); err != nil {
		return err
	}
	return refuse(source.Span{}, "there is no func.func @main to run")
}

func refuse(span source.Span, message string) error {
	return &Refusal{[]*diag.Diagnostic{diag.New(diag.Unsupported, span, "%s", message)}}
}

func (d *Document) lower(ctx context.Context, request Request) (*kir.Module, error) {
	request.Func = d.symbolFor(request)
	program, err := d.choosePart(request)
	if err != nil {
		return nil, err
	}
	module, err := lower.Module(ctx, program, lower.Options{Func: request.Func, Near: request.Near, Arch: request.Arch, After: request.After})
	var refusal *diag.Diagnostic
	var option *lower.OptionError
	switch {
	case errors.As(err, &refusal):
		return nil, &Refusal{[]*diag.Diagnostic{refusal}}
	case err != nil && !errors.As(err, &option) && ctx.Err() == nil:
		return nil, &Bug{Cause: err}
	}
	return module, err
}

// choosePart returns the one part of the file that a request is about, if it has no error.
func (d *Document) choosePart(request Request) (ir.Program, error) {
	parts := slices.DeleteFunc(d.Programs(), func(part ir.Program) bool {
		root := part.Root()
		if request.Func != "" {
			return functionsIn(root, func(function *ir.Op) bool { return function.Symbol() != request.Func })
		}
		return len(root.Regions[0].Entry().Ops()) == 0
	})
	if len(parts) == 0 { // An error may hide the function. If there is none, lowering names the choices.
		if err := d.requireValid(d.Programs()...); err != nil {
			return nil, err
		}
		return d.Programs()[0], nil
	}
	if i := slices.IndexFunc(parts, func(part ir.Program) bool { return extent(part).Contains(request.Near) }); i >= 0 && request.Near > 0 {
		parts = parts[i : i+1]
	}
	if len(parts) > 1 {
		advice := "name a function with --func"
		if request.Func != "" {
			advice = "several of them define @" + request.Func
		}
		line, _ := d.text.Position(extent(parts[1]).Start)
		return nil, refuse(d.text.Line(line), fmt.Sprintf("this file has independent parts, and one is compiled at a time: %s", advice))
	}
	return parts[0], d.requireValid(parts[0])
}

func extent(part ir.Program) source.Span {
	return source.Span{End: part.Root().Len}.Shift(part.Root().Base)
}

// requireValid refuses parts with errors, also those that a comment expects.
func (d *Document) requireValid(parts ...ir.Program) error {
	if d.refusal != nil {
		return &Refusal{[]*diag.Diagnostic{d.refusal}}
	}
	if faults := d.analysis.Errors(parts...); len(faults) > 0 {
		return &Refusal{faults}
	}
	return nil
}

func catchBug(err *error) {
	if cause := recover(); cause != nil {
		*err = newBug(cause)
	}
}
