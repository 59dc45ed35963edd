package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2/maybe"

	"irls/internal/source"
	"irls/internal/workspace"
)

type fmtCommand struct {
	Paths []string `arg:"" name:"path" help:"A file, a folder or -."`
	Write bool     `short:"w" xor:"mode" help:"Change the files, and print nothing."`
	Check bool     `xor:"mode" help:"Print the name of each file that would change, and fail if there is one."`
	dialectsFlag
}

func (c *fmtCommand) Run(env *environment) error {
	if c.Write && slices.Contains(c.Paths, "-") {
		return errors.New("-w cannot write to standard input")
	}
	paths, status := expand(env, c.Paths)
	for _, path := range paths {
		outcome, err := c.format(env, path)
		if err != nil {
			env.complain("%v", err)
			outcome = max(outcome, exitUsage)
		}
		status = max(status, outcome)
	}
	return status
}

func (c *fmtCommand) format(env *environment, path string) (exit, error) {
	content, err := env.readBytes(path)
	if err != nil {
		return exitUsage, err
	}
	result := workspace.Format(env.ctx, content, c.languageFor(env, path))
	var problems bytes.Buffer
	printer{&problems, displayName(path), result.Original, isTerminal(env.stderr)}.print("text", result.Problems)
	_, _ = problems.WriteTo(env.stderr) // There is nowhere else to say it.
	status, changed := statusOf(result.Problems, false), result.Content != content
	switch {
	case c.Check && changed:
		return max(status, exitInput), env.print(displayName(path) + "\n")
	case c.Write && changed:
		return status, replaceFile(path, result.Content)
	case c.Check, c.Write, len(content) > source.MaxSize: // Only the start of that has been read.
		return status, nil
	}
	return status, env.print(result.Content)
}

// readBytes stops one byte past the largest size of a file.
func (env *environment) readBytes(path string) (string, error) {
	file := env.stdin
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer opened.Close()
		file = opened
	}
	content, err := io.ReadAll(io.LimitReader(file, source.MaxSize+1))
	return string(content), err
}

// replaceFile gives a file all of its new content or none of it. It follows links, and keeps the mode.
func replaceFile(path, content string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || workspace.IsReadOnly(info) {
		return fmt.Errorf("cannot write %s: it is read-only, or no regular file", path)
	}
	if err := maybe.WriteFile(target, []byte(content), info.Mode().Perm()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
