package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/diag"
	"irls/internal/workspace"
)

// republish sees to it that a document's diagnostics will be published. The caller holds the inbox lock.
func (s *server) republish(d *document) {
	if d.stale = true; !d.publishing {
		d.publishing = true
		go func() {
			for d.takeTurn() {
				s.publish(d)
			}
		}()
	}
}

// takeTurn reports whether there is more to publish. If not, the publishing goroutine must end.
func (d *document) takeTurn() bool {
	d.inbox.Lock()
	defer d.inbox.Unlock()
	d.publishing = d.stale
	return d.stale
}

func (s *server) publish(d *document) {
	defer s.survive()
	at, chosen := s.check(d)
	s.send(at)
	s.publishHazards(at, chosen)
}

// send publishes the diagnostics. Only the goroutine that calls it changes them.
func (s *server) send(at snapshot) {
	at.outbox.Lock()
	defer at.outbox.Unlock()
	if !at.closed {
		s.logFailure("publish diagnostics", s.client.PublishDiagnostics(s.root, at.publication(at.diagnostics...)))
	}
}

// check brings the analysis up to the latest text, with all the edits that have queued up.
func (s *server) check(d *document) (snapshot, *settings) {
	d.analysis.Lock()
	defer d.analysis.Unlock()
	d.inbox.Lock()
	latest, edits := d.latest, d.pending
	d.pending, d.stale = nil, false
	d.inbox.Unlock()
	if latest.tenure != d.checked.tenure {
		defer close(latest.analysed)
	}
	d.checked = latest
	if language := d.language.current(); d.core == nil || d.core.Language() != language {
		d.core = workspace.OpenIn(latest.text, language)
	} else {
		d.core.Edit(edits...)
	}
	settings := s.settings.Load()
	d.diagnostics = slices.DeleteFunc(d.core.Findings(settings.arch), settings.mutes)
	return latest, settings
}

func (at snapshot) publication(diagnostics ...*diag.Diagnostic) *protocol.PublishDiagnosticsParams {
	params := &protocol.PublishDiagnosticsParams{URI: at.uri, Version: protocol.NewOptional(at.version)}
	places := at.pace()
	for _, d := range diagnostics {
		params.Diagnostics = append(params.Diagnostics, places.diagnostic(at.uri, d))
	}
	return params
}

func (p *pacer) diagnostic(file uri.URI, d *diag.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: p.rangeOf(d.Span), Severity: protocol.DiagnosticSeverity(d.Severity),
		Code: protocol.String(d.Code), Source: protocol.NewOptional("irls"), Message: protocol.String(d.Message),
	}
	for _, related := range d.Related {
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: file, Range: p.rangeOf(related.Span)}, Message: related.Message,
		})
	}
	return converted
}
