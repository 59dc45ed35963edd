package main

import (
	"log/slog"

	"irls/lsp"
)

type serveCommand struct {
	Stdio  bool   `help:"Talk over standard input and output, which is the only way."`
	Log    string `enum:"error,info,verbose" default:"error" help:"What to log on standard error: ${enum}."`
	Pretty bool   `hidden:"" help:"Accepted as mlir-lsp-server accepts it."`
	dialectsFlag
}

var logLevels = map[string]slog.Level{"error": slog.LevelError, "info": slog.LevelInfo, "verbose": slog.LevelDebug}

func (c *serveCommand) Run(env *environment) error {
	log := slog.New(slog.NewTextHandler(env.stderr, &slog.HandlerOptions{Level: logLevels[c.Log]}))
	if err := lsp.Serve(env.ctx, env.stdin, env.stdout, lsp.Options{Version: thisBuild().version, Log: log, Dialects: c.Dialects}); err != nil {
		env.complain("%v", err)
		return exit(exitInput)
	}
	return nil
}
