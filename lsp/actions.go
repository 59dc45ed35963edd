package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"irls/internal/diag"
	"irls/internal/ir"
)

// exportKind is a refactoring because VS Code's light bulb does not show source actions.
const exportKind protocol.CodeActionKind = "refactor.export.cuda"

func (s *server) codeAction(params *protocol.CodeActionParams) (any, error) {
	s.attend(params.TextDocument.URI, params.Range.Start)
	wanted := func(kind protocol.CodeActionKind) bool {
		return len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, func(only protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind)+".", string(only)+".")
		})
	}
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		span, actions := at.span(params.Range), []protocol.CommandOrCodeAction{}
		for _, d := range at.diagnostics {
			if s.abilities.actionLiterals && wanted(protocol.CodeActionKindQuickFix) && d.Span.Start <= span.End && span.Start <= d.Span.End {
				actions = append(actions, s.quickFixes(at, d)...)
			}
		}
		if function := at.core.FunctionAt(span.Start); function != nil && wanted(exportKind) {
			command := at.exportCommand("Export "+ir.SpellSymbol(function.Symbol())+" as CUDA", function, at.position(function.Offset()).Line)
			if s.abilities.actionLiterals {
				return append(actions, &protocol.CodeAction{Title: command.Title, Kind: new(exportKind), Command: command}), nil
			}
			return append(actions, &command), nil
		}
		return actions, nil
	})
}

func (s *server) quickFixes(at snapshot, d *diag.Diagnostic) (actions []protocol.CommandOrCodeAction) {
	for i, fix := range d.Fixes {
		actions = append(actions, &protocol.CodeAction{
			Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(i == 0),
			Diagnostics: []protocol.Diagnostic{at.pace().diagnostic(at.uri, d)},
			Edit:        s.workspaceEdit(at, fix.Edits),
		})
	}
	return actions
}

func (s *server) codeLens(params *protocol.CodeLensParams) (any, error) {
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		lenses, places := []protocol.CodeLens{}, at.pace()
		for function := range at.core.Functions() {
			name := places.rangeOf(function.Locate(function.NameSpan))
			lenses = append(lenses, protocol.CodeLens{Range: name, Command: at.exportCommand("Export CUDA", function, name.Start.Line)})
		}
		return lenses, nil
	})
}

func (at snapshot) exportCommand(title string, function *ir.Op, line uint32) protocol.Command {
	argument, _ := protocol.Marshal(functionParams{URI: at.uri, Function: function.Symbol(), Line: &line}) // Plain values cannot fail.
	return protocol.Command{Title: title, Command: exportCommand, Arguments: []protocol.LSPAny{argument}}
}
