package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/diag"
	"irls/internal/ir"
)

// exportKind is a refactoring because VS Code's light bulb does not show source actions.
const exportKind protocol.CodeActionKind = "refactor.export.cuda"

func (s *server) codeAction(params *protocol.CodeActionParams) (any, error) {
	wanted := func(kind protocol.CodeActionKind) bool {
		return len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, func(only protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind)+".", string(only)+".")
		})
	}
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		span, actions := at.span(params.Range), []protocol.CommandOrCodeAction{}
		for _, d := range at.diagnostics {
			if s.abilities.actionLiterals && wanted(protocol.CodeActionKindQuickFix) && d.Span.Start <= span.End && span.Start <= d.Span.End {
				actions = append(actions, at.quickFixes(d)...)
			}
		}
		if function := at.core.FunctionAt(span.Start); function != nil && wanted(exportKind) {
			command := at.exportCommand("Export @"+function.Symbol()+" as CUDA", function)
			if s.abilities.actionLiterals {
				return append(actions, &protocol.CodeAction{Title: command.Title, Kind: new(exportKind), Command: command}), nil
			}
			return append(actions, &command), nil
		}
		return actions, nil
	})
}

func (at snapshot) quickFixes(d *diag.Diagnostic) (actions []protocol.CommandOrCodeAction) {
	for i, fix := range d.Fixes {
		edits := make([]protocol.TextEdit, len(fix.Edits))
		for j, edit := range fix.Edits {
			edits[j] = protocol.TextEdit{Range: at.rangeOf(edit.Span), NewText: edit.Text}
		}
		actions = append(actions, &protocol.CodeAction{
			Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(i == 0),
			Diagnostics: []protocol.Diagnostic{at.diagnostic(d)},
			Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{at.uri: edits}},
		})
	}
	return actions
}

func (s *server) codeLens(params *protocol.CodeLensParams) (any, error) {
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		lenses := []protocol.CodeLens{}
		for function := range at.core.Functions() {
			lenses = append(lenses, protocol.CodeLens{Range: at.rangeOf(function.Locate(function.NameSpan)), Command: at.exportCommand("Export CUDA", function)})
		}
		return lenses, nil
	})
}

func (at snapshot) exportCommand(title string, function *ir.Op) protocol.Command {
	line := at.position(function.Offset()).Line
	argument, _ := protocol.Marshal(functionParams{URI: at.uri, Function: function.Symbol(), Line: &line}) // Plain values cannot fail.
	return protocol.Command{Title: title, Command: exportCommand, Arguments: []protocol.LSPAny{argument}}
}
