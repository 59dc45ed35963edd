package lsp

import (
	"context"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"irls/internal/complete"
)

func init() {
	addFeature(map[string]method{"textDocument/signatureHelp": typed((*server).signatureHelp)},
		func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			server.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", "[", ","}, RetriggerCharacters: []string{" ", ")", "]"}}
		})
}

func (s *server) signatureHelp(params *protocol.SignatureHelpParams) (any, error) {
	return s.read(params.TextDocument.URI, func(_ context.Context, at snapshot) (any, error) {
		signatures, err := at.core.Signatures(at.offset(params.Position))
		if err != nil || signatures == nil {
			return nil, s.failure(at, err)
		}
		help := &protocol.SignatureHelp{}
		for _, signature := range signatures {
			help.Signatures = append(help.Signatures, s.signatureInformation(signature))
		}
		help.ActiveParameter = help.Signatures[0].ActiveParameter
		return help, nil
	})
}

func (s *server) signatureInformation(signature complete.Signature) protocol.SignatureInformation {
	if signature.Active < 0 { // To leave it out would mean the first.
		signature.Active = len(signature.Parameters)
	}
	information := protocol.SignatureInformation{Label: signature.Label, ActiveParameter: protocol.NewNullable(uint32(signature.Active))}
	if signature.Doc != "" {
		information.Documentation = protocol.String(signature.Doc)
	}
	column := func(offset int32) uint32 {
		if s.abilities.utf8 {
			return uint32(offset)
		}
		return uint32(len(utf16.Encode([]rune(signature.Label[:offset]))))
	}
	for _, p := range signature.Parameters {
		parameter := protocol.ParameterInformation{Label: protocol.String(signature.Label[p.Span.Start:p.Span.End])}
		if takesLabelOffsets(&s.abilities.all) {
			parameter.Label = protocol.ParameterInformationLabelTuple{column(p.Span.Start), column(p.Span.End)}
		}
		if p.Doc != "" {
			parameter.Documentation = protocol.String(p.Doc)
		}
		information.Parameters = append(information.Parameters, parameter)
	}
	return information
}

func takesLabelOffsets(client *protocol.ClientCapabilities) bool {
	text := client.TextDocument
	if text == nil || text.SignatureHelp == nil || text.SignatureHelp.SignatureInformation == nil {
		return false
	}
	parameters := text.SignatureHelp.SignatureInformation.ParameterInformation
	return parameters != nil && offered(parameters.LabelOffsetSupport)
}
