package lsp

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
)

// everyCapability is all that a client can offer without having to answer the server. It takes the position encoding.
const everyCapability = `{
	"general": {"positionEncodings": [%q]},
	"window": {"showDocument": {"support": true}},
	"workspace": {"workspaceEdit": {"documentChanges": true}, "symbol": {}},
	"textDocument": {
		"publishDiagnostics": {"relatedInformation": true, "versionSupport": true, "codeDescriptionSupport": true, "tagSupport": {"valueSet": [1, 2]}},
		"hover": {"contentFormat": ["markdown", "plaintext"]},
		"completion": {"contextSupport": true, "completionItem": {"snippetSupport": true, "labelDetailsSupport": true, "preselectSupport": true, "documentationFormat": ["markdown", "plaintext"]}},
		"signatureHelp": {"signatureInformation": {"documentationFormat": ["markdown", "plaintext"], "parameterInformation": {"labelOffsetSupport": true}, "activeParameterSupport": true}},
		"definition": {"linkSupport": true}, "typeDefinition": {"linkSupport": true}, "references": {}, "documentHighlight": {},
		"rename": {"prepareSupport": true},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"foldingRange": {}, "selectionRange": {}, "callHierarchy": {}, "documentLink": {"tooltipSupport": true},
		"codeAction": {"isPreferredSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor", "source"]}}},
		"codeLens": {}, "inlayHint": {}, "formatting": {}, "rangeFormatting": {}, "onTypeFormatting": {},
		"semanticTokens": {
			"requests": {"range": true, "full": {"delta": true}}, "formats": ["relative"],
			"tokenTypes": ["namespace", "type", "class", "enum", "interface", "struct", "typeParameter", "parameter", "variable", "property", "enumMember",
				"event", "function", "method", "macro", "keyword", "modifier", "comment", "string", "number", "regexp", "operator", "decorator", "label"],
			"tokenModifiers": ["declaration", "definition", "readonly", "static", "deprecated", "abstract", "async", "modification", "documentation", "defaultLibrary"]
		}
	}
}`

// clientText is a text as a client counts it. It shares no code with the server's mapper, which it judges.
type clientText struct {
	content string
	utf8    bool
}

// width returns the number of columns that a part of a line takes.
func (c clientText) width(part string) uint32 {
	if c.utf8 {
		return uint32(len(part))
	}
	return uint32(len(utf16.Encode([]rune(part))))
}

func (c clientText) offset(at protocol.Position) int {
	rest := c.content
	for range at.Line {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	line, _, _ := strings.Cut(rest, "\n")
	for i := range line {
		if c.width(line[:i]) >= at.Character {
			line = line[:i]
			break
		}
	}
	return len(c.content) - len(rest) + len(line)
}

func (c clientText) slice(r protocol.Range) string {
	return c.content[c.offset(r.Start):c.offset(r.End)]
}

// edited returns the text after edits that do not overlap.
func (c clientText) edited(edits ...protocol.TextEdit) string {
	var result strings.Builder
	done := 0
	byStart := func(a, b protocol.TextEdit) int { return cmp.Compare(c.offset(a.Range.Start), c.offset(b.Range.Start)) }
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), byStart) {
		result.WriteString(c.content[done:c.offset(edit.Range.Start)] + edit.NewText)
		done = c.offset(edit.Range.End)
	}
	return result.String() + c.content[done:]
}
