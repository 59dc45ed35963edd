package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"irls/internal/dialect"
	"irls/internal/dialect/tablegen"
	"irls/internal/opdef"
	"irls/semantic"
)

type dialectCommand struct {
	Import importCommand `cmd:"" help:"Make a dialect file for each dialect that some TableGen files declare."`
}

type importCommand struct {
	Files    []string `arg:"" optional:"" name:"file" help:"A .td file, or the .json that llvm-tblgen --dump-json printed."`
	Include  []string `short:"I" sep:"none" placeholder:"DIR" help:"A folder in which to look for included files."`
	Output   string   `short:"o" default:".irls/dialects" placeholder:"DIR" help:"Where to write, if not to ${default}."`
	Tblgen   string   `placeholder:"PATH" help:"The llvm-tblgen to run, if not the one that goes with MLIR's headers."`
	BuildDir string   `placeholder:"DIR" help:"Take the files and their include paths from this CMake build."`
}

func (c *importCommand) Run(env *environment) error {
	inputs, err := c.inputs(env)
	if err != nil {
		return err
	}
	options, status := tablegen.Options{Tblgen: c.Tblgen, Output: c.Output}, exit(exitOK)
	files, skipped, err := tablegen.Import(env.ctx, inputs, options)
	if _, wrong := errors.AsType[*tablegen.InputError](err); wrong {
		env.complain("%v\nNo dialect file has been changed.", err)
		return exit(exitInput)
	} else if err != nil {
		return err
	}
	for _, name := range skipped {
		env.complain("%q is not imported, and stays unchecked: a name may hold only letters, digits, _ and $, and dots after the dialect's", name)
	}
	var kept []*dialect.File
	var built []*opdef.Dialect
	for _, file := range files {
		if semantic.Core().HasDialect(file.Name) {
			env.complain("%s is built into irls, so it is not imported", file.Name)
			continue
		}
		d, err := file.Build(c.Output)
		if err != nil {
			env.complain("cannot import %s: %v", file.Name, errors.Unwrap(err))
			status = exitInput
			continue
		}
		kept, built = append(kept, file), append(built, d)
	}
	if kept == nil {
		env.complain("there is no dialect to import: name the .td files that define its ops")
		return exit(exitInput)
	}
	if err := c.write(env, kept, semantic.Core().With(built...)); err != nil {
		return err
	}
	return status
}

func (c *importCommand) inputs(env *environment) (inputs []tablegen.Input, err error) {
	if c.BuildDir == "" && len(c.Files) == 0 {
		return nil, errors.New("name some .td files, or a build folder with --build-dir")
	}
	var listed []tablegen.Input
	var absent []string
	if c.BuildDir != "" {
		if listed, absent, err = tablegen.InputsOfBuild(c.BuildDir); err != nil {
			return nil, err
		}
	}
	if inputs = listed; len(c.Files) > 0 {
		inputs, absent = tablegen.Choose(c.Files, listed), nil
	}
	for _, path := range absent {
		env.complain("%s is skipped, since it does not exist; if the build generates it, build first", path)
	}
	for i := range inputs {
		inputs[i].Includes = append(inputs[i].Includes, c.Include...)
	}
	return inputs, nil
}

func (c *importCommand) write(env *environment, files []*dialect.File, language *opdef.Language) error {
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return err
	}
	var report strings.Builder
	understood, all := 0, 0
	for _, file := range files {
		path := filepath.Join(c.Output, file.Name+dialect.Extension)
		if err := maybe.WriteFile(path, file.Encode(), 0o666); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
		fmt.Fprintf(&report, "wrote %s\n%s", path, file.Report(language))
		understood, all = understood+len(file.Ops)-len(file.Gaps(language)), all+len(file.Ops)
	}
	if len(files) > 1 {
		fmt.Fprintf(&report, "in all: %d of %d ops fully understood\n", understood, all)
	}
	return env.print(report.String())
}
