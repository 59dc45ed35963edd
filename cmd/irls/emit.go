package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"irls/internal/kir"
	"irls/internal/workspace"
)

type emitCommand struct {
	input
	funcFlag
	Output string `short:"o" placeholder:"OUT.cu" help:"Write the CUDA to this file, not to standard output."`
	Header string `placeholder:"OUT.h" help:"Also write a header that declares the launchers."`
	Force  bool   `help:"Replace even a file that irls did not write, or that has been edited since."`
}

func (c *emitCommand) Run(env *environment) error {
	if err := c.checkOutputs(); err != nil {
		return err
	}
	return c.compile(env, func(document *workspace.Document) error {
		listing, err := c.export(env, document)
		if err == nil {
			err = env.writeSealed(c.Output, listing.Text)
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
		err = env.writeSealed(c.Header, header)
	}
	return listing, err
}

// checkOutputs refuses, before anything is written, outputs that would destroy the input, each other or someone's work.
func (c *emitCommand) checkOutputs() error {
	taken := []string{c.File}
	for _, output := range []string{c.Output, c.Header} {
		if isStandardOutput(output) {
			continue
		}
		for _, other := range taken {
			if sameFile(output, other) {
				return fmt.Errorf("writing %s would overwrite %s", output, other)
			}
		}
		if err := c.checkReplaceable(output); err != nil {
			return fmt.Errorf("cannot write %s: %w", output, err)
		}
		taken = append(taken, output)
	}
	return nil
}

func (c *emitCommand) checkReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		_, err = os.Stat(filepath.Dir(path))
		return err
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder")
	case workspace.IsReadOnly(info):
		return errors.New("it is read-only")
	case c.Force || !info.Mode().IsRegular() || info.Size() == 0 || workspace.IsUnedited(path): // A device or a pipe keeps nothing.
		return nil
	}
	return errors.New("it has been edited, or irls did not write it; name another file, or replace it with --force")
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // A file that does not exist is the same as no other.
	second, _ := os.Stat(b)
	wholeA, _ := filepath.Abs(a) // It fails only without a working folder, where neither can be written.
	wholeB, _ := filepath.Abs(b)
	return wholeA == wholeB || os.SameFile(first, second)
}

func isStandardOutput(path string) bool { return path == "" || path == "-" }

// writeSealed seals standard output too, so that a file is irls's own however the text got there.
func (env *environment) writeSealed(path, text string) error {
	if isStandardOutput(path) {
		return env.print(workspace.Seal(text))
	}
	return os.WriteFile(path, []byte(workspace.Seal(text)), 0o666)
}
