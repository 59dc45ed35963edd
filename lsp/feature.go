package lsp

import (
	"maps"

	"go.lsp.dev/protocol"
)

// An offer adds a feature to the server's capabilities, as far as the client can use it.
type offer func(client *protocol.ClientCapabilities, server *protocol.ServerCapabilities)

var offers []offer

// addFeature is for the init function of a feature's file.
func addFeature(served map[string]method, announce offer) {
	maps.Copy(methods, served)
	offers = append(offers, announce)
}
