package lsp

import (
	"encoding/json"
	"maps"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// section is the name under which a client keeps our settings.
const section = "irls"

// configuration is what the server remembers of how it got its settings.
type configuration struct {
	initial   protocol.LSPAny // the initializationOptions, which later settings lie on top of
	changes   int             // counts the news of a change, so that a late answer cannot undo a newer one
	complaint string          // the last, which is not repeated
}

func (s *server) initialized(jsonrpc2.RawMessage) (any, error) {
	if s.abilities.registersConfiguration {
		const method = "workspace/didChangeConfiguration"
		go func() {
			params := &protocol.RegistrationParams{Registrations: []protocol.Registration{{ID: method, Method: method}}}
			s.logFailure("register for changes of the settings", s.client.RegisterCapability(s.root, params))
		}()
	}
	s.askForSettings()
	return nil, nil
}

// didChangeConfiguration takes the settings that come with the news. Many clients send none, and expect to be asked.
func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) (any, error) {
	s.configuration.changes++
	var sections map[string]protocol.LSPAny
	if protocol.Unmarshal(params.Settings, &sections) == nil && sections[section] != nil {
		s.configure(sections[section])
	} else {
		s.askForSettings()
	}
	return nil, nil
}

func (s *server) askForSettings() {
	if !s.abilities.configuration {
		return
	}
	asked := s.configuration.changes
	go func() { // The read loop must be free to take the answer.
		defer s.survive()
		answers, err := s.client.Configuration(s.root, &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(section)}}})
		s.logFailure("get the settings", err)
		s.loop.Lock()
		defer s.loop.Unlock()
		if len(answers) == 1 && asked == s.configuration.changes {
			s.configure(answers[0])
		}
	}()
}

// configure applies the client's settings, and redoes what depends on those that differ. The caller holds the loop lock.
func (s *server) configure(given protocol.LSPAny) {
	next, faults := defaultSettings(), []string(nil)
	for _, layer := range []protocol.LSPAny{s.configuration.initial, given} {
		var value any
		if json.Unmarshal(layer, &value) == nil { // It fails only if there is none.
			faults = append(faults, next.read("", value)...)
		}
	}
	s.complain(faults)
	old := s.settings.Swap(next)
	if !maps.Equal(old.muted, next.muted) || old.arch != next.arch {
		for _, d := range s.documents {
			d.inbox.Lock()
			s.republish(d)
			d.inbox.Unlock()
		}
	}
	if (old.hints != next.hints || old.arch != next.arch) && len(s.documents) > 0 {
		s.refreshHints()
	}
}

func (s *server) complain(faults []string) {
	complaint := strings.Join(faults, "; ")
	if complaint != "" && complaint != s.configuration.complaint {
		params := &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "Some settings are ignored. " + complaint}
		s.logFailure("report bad settings", s.client.ShowMessage(s.root, params))
	}
	s.configuration.complaint = complaint
}
