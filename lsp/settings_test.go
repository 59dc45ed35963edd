package lsp

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

const warned = scale + "%big = arith.constant 1.0e9 : f16\n"

func (e *editor) configure(settings any) {
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"irls": settings}})
}

// arch returns the architecture that the CUDA is for.
func (e *editor) arch() string {
	var listing listingResult
	e.must("irls/cuda", object{"uri": e.uri, "function": "scale"}, &listing)
	_, rest, _ := strings.Cut(listing.Text, "sm_")
	return "sm_" + rest[:2]
}

// expect waits for a message from the server that holds all the parts.
func (e *editor) expect(parts ...string) {
	e.t.Helper()
	requireAll(e.t, receive(e.t, e.shown), parts...)
}

func TestSettingsLieOnTopOfTheInitialOnes(t *testing.T) {
	e := connect(t, methods)
	e.options = object{"arch": "sm_90", "warnings": object{"literal-range": false}}
	e.begin(`{"workspace": {"inlayHint": {"refreshSupport": true}}}`, warned)
	if have := e.diagnostics().Diagnostics; len(have) != 0 || e.arch() != "sm_90" {
		t.Fatalf("have %v for %s", have, e.arch())
	}
	e.configure(object{"warnings.literal-range": true, "hints": []any{}})
	if have := e.diagnostics().Diagnostics; len(have) != 1 || e.arch() != "sm_90" {
		t.Fatalf("have %v for %s", have, e.arch())
	}
	if e.configure(object{"arch": "sm_86"}); len(e.diagnostics().Diagnostics) != 0 || e.arch() != "sm_86" {
		t.Errorf("the warning stayed, or the target is %s", e.arch())
	}
	e.expect("workspace/inlayHint/refresh")
}

func TestSettingsAreAskedFor(t *testing.T) {
	e := connect(t, methods)
	e.answers <- []any{object{"warnings": object{"literal-range": false}}}
	e.begin(`{"workspace": {"configuration": true}}`, warned)
	e.expect("workspace/configuration", `"section":"irls"`)
	for len(e.diagnostics().Diagnostics) != 0 { // The answer may come after the first check.
		continue
	}
	e.answers <- []any{nil}
	e.notify("workspace/didChangeConfiguration", object{"settings": nil})
	for len(e.diagnostics().Diagnostics) != 1 {
		continue
	}
	start(t, `{"workspace": {"didChangeConfiguration": {"dynamicRegistration": true}}}`, "").expect("client/registerCapability", "didChangeConfiguration")
}

func TestABadSettingGetsAMessageAndTheDefault(t *testing.T) {
	e := start(t, "{}", warned)
	for settings, message := range map[string]string{
		`{"arch": "sm_1"}`:                         `irls.arch: unknown architecture \"sm_1\"; the choices are`,
		`{"arch": 90}`:                             `unknown architecture \"90\"`,
		`{"hints": {"types": "no"}}`:               "irls.hints.types: it must be true or false",
		`{"hints": false}`:                         "irls.hints must be an object",
		`{"hint": {"types": false}}`:               "irls.hint: there is no such setting",
		`{"warnings": {"undefined-value": false}}`: "is not the code of a warning",
		`7`: "irls must be an object",
	} {
		e.configure(json.RawMessage(settings))
		e.configure(json.RawMessage(settings)) // It is told once.
		if e.expect("window/showMessage", message); e.arch() != "sm_80" {
			t.Errorf("%s: the target is %s", settings, e.arch())
		}
	}
}

func TestExportReportsProgressOnTheRequestsToken(t *testing.T) {
	e := start(t, "{}", scale)
	e.must("workspace/executeCommand", object{"command": exportCommand, "workDoneToken": 7, "arguments": []any{object{"uri": e.uri, "function": "scale"}}}, nil)
	for _, value := range []string{`"begin"`, "checking", "lowering", `"end"`} {
		message := receive(t, e.shown)
		if strings.HasPrefix(message, "window/showMessage") { // That the file is written may be said before the end.
			message = receive(t, e.shown)
		}
		requireAll(t, message, "$/progress", `"token":7`, value)
	}
}

func TestLongWorkIsShownAndCanBeCancelledThere(t *testing.T) {
	e := connectWith(t, "test/slow", func(s *server, _ jsonrpc2.RawMessage) (any, error) {
		return work(func(ctx context.Context) (any, error) {
			ctx, progress := s.startProgress(ctx, nil, "Waiting")
			defer progress.end()
			<-ctx.Done()
			return nil, ctx.Err()
		}), nil
	}).begin(`{"window": {"workDoneProgress": true}}`, scale)
	outcome := e.send("test/slow", nil)
	e.expect("window/workDoneProgress/create", "irls-1")
	e.expect("Waiting", `"cancellable":true`)
	e.notify("window/workDoneProgress/cancel", object{"token": "irls-1"})
	if e.expect(`"end"`); receive(t, outcome) != protocol.CodeRequestCancelled {
		t.Error("the work was not cancelled")
	}
}
