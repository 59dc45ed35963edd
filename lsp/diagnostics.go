package lsp

import (
	"go.lsp.dev/protocol"

	"irls/internal/diag"
)

// publishLatest publishes the diagnostics of a document until they are those of its latest text.
func (s *server) publishLatest(d *document) {
	for current := false; !current; {
		published := s.publish(d)
		d.inbox.Lock()
		current = published < 0 || published == d.latest.revision
		d.dirty = !current
		d.inbox.Unlock()
	}
}

// publish returns the revision that it has published, or -1 if it could not.
func (s *server) publish(d *document) (revision int) {
	defer func() {
		if cause := recover(); cause != nil {
			revision, _ = -1, s.bug(cause) // There is no request to answer.
		}
	}()
	at, diagnostics := d.check()
	d.outbox.Lock()
	defer d.outbox.Unlock()
	if d.closed || s.client.PublishDiagnostics(s.root, at.publication(diagnostics...)) != nil {
		return -1
	}
	return at.revision
}

func (d *document) check() (snapshot, []*diag.Diagnostic) {
	d.analysis.Lock()
	defer d.analysis.Unlock()
	d.catchUp()
	return d.checked, d.diagnostics
}

func (at snapshot) publication(diagnostics ...*diag.Diagnostic) *protocol.PublishDiagnosticsParams {
	params := &protocol.PublishDiagnosticsParams{URI: at.uri, Version: protocol.NewOptional(at.version)}
	for _, d := range diagnostics {
		params.Diagnostics = append(params.Diagnostics, at.diagnostic(d))
	}
	return params
}

func (at snapshot) diagnostic(d *diag.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: at.rangeOf(d.Span), Severity: protocol.DiagnosticSeverity(d.Severity),
		Code: protocol.String(d.Code), Source: protocol.NewOptional("irls"), Message: protocol.String(d.Message),
	}
	for _, related := range d.Related {
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: at.uri, Range: at.rangeOf(related.Span)}, Message: related.Message,
		})
	}
	return converted
}
