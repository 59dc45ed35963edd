package main

import (
	"embed"
	"errors"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"irls/internal/explain"
	"irls/lower"
	"irls/semantic"
)

// Each script asks irls for words, and leaves file names to its shell, which knows how to quote them.
//
//go:embed completions
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (c *completionCommand) Run(env *environment) error {
	script, err := completionScripts.ReadFile("completions/irls." + c.Shell)
	if err != nil {
		return err
	}
	return env.print(string(script))
}

// answerShell prints the words that may end the line in COMP_LINE and exits, if that is set.
func answerShell(parser *kong.Kong) {
	kongplete.Complete(parser, kongplete.WithPredictors(map[string]complete.Predictor{
		"topic": complete.PredictFunc(func(complete.Args) []string { return explain.Topics(semantic.Core()) }),
		"arch": complete.PredictFunc(func(complete.Args) []string {
			var unknown *lower.OptionError
			errors.As(lower.CheckArch("?"), &unknown)
			return unknown.Choices
		}),
		"command": complete.PredictFunc(func(complete.Args) (names []string) {
			for _, command := range parser.Model.Children {
				names = append(names, command.Name)
			}
			return names
		}),
	}))
}
