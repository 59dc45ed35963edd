package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/workspace"
)

func requireAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func TestHover(t *testing.T) {
	// The kernel is there although the file has an error and an unknown op.
	text := strings.Replace(scale, "  return", "  %bad = arith.addf %gain : f32\n  %odd = my.op %gain\n"+
		"  %half = memref.subview %m[0, 4] [4, 4] [1, 1] : memref<4x8xf16> to memref<4x4xf16, strided<[8, 1], offset: 4>>\n  return", 1)
	e := start(t, fullCapabilities, text)
	requireAll(t, e.hover(find(text, "mulf")), "arith.mulf : (f32, f32) -> f32", "```kir\nkernel ", "pointwise")
	requireAll(t, e.hover(find(text, "%m:")), "%m : memref<4x8xf16>", `strides \[8, 1\], offset 0`, "64 bytes")
	requireAll(t, e.hover(find(text, "%half")), "offset 4, contiguous in its last dimension", "a view of %m")
	requireAll(t, e.hover(find(text, "%in,")), "%in : f32")
	requireAll(t, e.hover(find(text, "return")), "Leaves the function", "No kernel: ")
	requireAll(t, e.hover(find(text, "my.op")), "does not know this op")
	requireAll(t, e.hover(find(text, "%odd")), "type is unknown")
	if hover := e.hover(protocol.Position{Line: 2}); hover != "" {
		t.Errorf("a blank has the hover %q", hover)
	}
	if hover := start(t, "{}", scale).hover(find(scale, "mulf")); strings.Contains(hover, "```") || !strings.Contains(hover, "kernel ") {
		t.Errorf("a client without Markdown gets %q", hover)
	}
}

func TestTheFilesTextStaysTextInMarkdown(t *testing.T) {
	if have := markdown(workspace.Paragraph{Language: "mlir", Text: "\"````\""}); have != "`````mlir\n\"````\"\n`````" {
		t.Errorf("have %q", have)
	}
	if have := markdown(workspace.Paragraph{Text: "[a](b) <i>\n# c"}); have != `\[a\](b) \<i> # c` {
		t.Errorf("have %q", have)
	}
}

type action struct {
	Title   string
	Command struct {
		Command   string
		Arguments []object
	}
	Edit struct {
		Changes map[uri.URI][]protocol.TextEdit
	}
}

func (e *editor) actions(at protocol.Position, only ...string) (actions []action) {
	e.must("textDocument/codeAction", object{
		"textDocument": e.document(), "range": protocol.Range{Start: at, End: at}, "context": object{"diagnostics": []any{}, "only": only},
	}, &actions)
	return actions
}

func (e *editor) run(a action) (result exportResult) {
	e.must("workspace/executeCommand", object{"command": a.Command.Command, "arguments": a.Command.Arguments}, &result)
	return result
}

func TestAQuickFixClearsItsError(t *testing.T) {
	text := strings.Replace(scale, "yield %scaled", "yield %scaeld", 1)
	e := start(t, fullCapabilities, text)
	fixes := e.actions(find(text, "%scaeld"), "quickfix")
	if len(fixes) == 0 || slices.ContainsFunc(fixes, func(a action) bool { return strings.Contains(a.Title, "CUDA") }) {
		t.Fatalf("have %+v", fixes)
	}
	edit := fixes[0].Edit.Changes[e.uri][0]
	if e.change(object{"range": edit.Range, "text": edit.NewText}); len(e.diagnostics().Diagnostics) != 0 {
		t.Error("the error stayed")
	}
}

func TestExportOverwritesOnlyItsOwnUneditedFile(t *testing.T) {
	e := start(t, fullCapabilities, scale)
	if outside := e.actions(protocol.Position{}); len(outside) != 0 {
		t.Errorf("outside a function: %+v", outside)
	}
	export := e.actions(find(scale, "mulf"))[0]
	first := e.run(export)
	written, err := os.ReadFile(first.URI.FsPath())
	if err != nil || string(written) != first.Text || filepath.Base(first.URI.FsPath()) != "ré sumé.scale.cu" {
		t.Fatalf("wrote %s: %v", first.URI, err)
	}
	requireAll(t, export.Title+first.Text, "CUDA", "__global__")
	requireAll(t, receive(t, e.shown), string(first.URI))

	e.change(object{"text": strings.Replace(scale, "mulf", "divf", 1)})
	if second := e.run(export); second.URI != first.URI || second.Text == first.Text {
		t.Errorf("the second export went to %s", second.URI)
	}
	receive(t, e.shown)

	edited := "// mine\n" + first.Text
	if err := os.WriteFile(first.URI.FsPath(), []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	third := e.run(export)
	if kept, _ := os.ReadFile(first.URI.FsPath()); string(kept) != edited || third.URI == first.URI || e.run(export).URI != third.URI {
		t.Errorf("after an edit the export went to %s", third.URI)
	}
	requireAll(t, receive(t, e.shown), "left alone")
}

func TestABrokenFunctionIsNotExported(t *testing.T) {
	e := start(t, fullCapabilities, strings.Replace(scale, "%in, %gain", "%in, %q", 1))
	code, message := e.call("workspace/executeCommand", object{"command": exportCommand, "arguments": []any{object{"uri": e.uri, "function": "scale"}}}, nil)
	if files, _ := os.ReadDir(filepath.Dir(e.uri.FsPath())); code != requestFailed || !strings.HasPrefix(message, "line 7: %q is not defined") || len(files) != 0 {
		t.Errorf("have %d %q and %v", code, message, files)
	}
}

func TestEachLensExportsItsOwnFunction(t *testing.T) {
	_, function, _ := strings.Cut(scale, "\n")
	nested := "module {\n  " + strings.Replace(function, "mulf", "subf", 1) + "}\n"
	parts := []string{scale, strings.Replace(scale, "mulf", "divf", 1) + nested, strings.Replace(scale, "@scale", `@"../up"`, 1)}
	e := start(t, fullCapabilities, strings.Join(parts, "// -----\n"))
	var lenses []action
	if e.must("textDocument/codeLens", object{"textDocument": e.document()}, &lenses); len(lenses) != 4 {
		t.Fatalf("have %+v", lenses)
	}
	requireAll(t, e.run(lenses[0]).Text, "] * gain")
	requireAll(t, e.run(lenses[1]).Text, "] / gain")
	requireAll(t, e.run(lenses[2]).Text, "] - gain")
	if path := e.run(lenses[3]).URI.FsPath(); path != strings.TrimSuffix(e.uri.FsPath(), "mlir")+"___up.cu" {
		t.Errorf("wrote %s", path)
	}
}

func TestALensExportsAFunctionOfAnyName(t *testing.T) {
	text, function, _ := strings.Cut(scale, "\n")
	cases := []struct{ name, op, spelled string }{{`"\FF"`, "mulf", "*"}, {`"\FE\FD"`, "divf", "/"}, {"f", "addf", "+"}, {`"@f"`, "subf", "-"}}
	for _, c := range cases {
		text += "\n" + strings.NewReplacer("@scale", "@"+c.name, "mulf", c.op).Replace(function)
	}
	e := start(t, fullCapabilities, text)
	var lenses []action
	e.must("textDocument/codeLens", object{"textDocument": e.document()}, &lenses)
	for i, c := range cases {
		requireAll(t, e.run(lenses[i]).Text, "] "+c.spelled+" gain")
	}
}

func TestASigilFindsTheFunctionInAnyPart(t *testing.T) {
	e := start(t, "{}", "func.func @first() { return }\n// -----\n"+scale)
	e.must("irls/cuda", object{"uri": e.uri, "function": "@scale"}, nil)
}

func TestListingsPointBackToTheSource(t *testing.T) {
	e := start(t, "{}", scale)
	for _, method := range []string{"irls/kernelIR", "irls/cuda"} {
		var listing listingResult
		e.must(method, object{"uri": e.uri, "function": "scale"}, &listing)
		lines := strings.Split(strings.TrimSuffix(listing.Text, "\n"), "\n")
		i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, " * gain") })
		if len(listing.Origins) != len(lines) || i < 0 || !slices.Contains(listing.Origins[i], int(find(scale, "mulf").Line)) {
			t.Errorf("%s: have %v for\n%s", method, listing.Origins, listing.Text)
		}
	}
}

func TestAQuickFixNamesItsVersion(t *testing.T) {
	text := strings.Replace(scale, "yield %scaled", "yield %scaeld", 1)
	e := start(t, fmt.Sprintf(everyCapability, "utf-8"), "")
	e.change(object{"text": text})
	var fixes []struct {
		Edit struct {
			DocumentChanges []struct{ TextDocument struct{ Version int32 } }
		}
	}
	e.must("textDocument/codeAction", e.anyParams(text, find(text, "%scaeld")), &fixes)
	if changes := fixes[0].Edit.DocumentChanges; len(changes) != 1 || changes[0].TextDocument.Version != e.version {
		t.Errorf("have %+v", fixes)
	}
}

func TestEscapesInNamesLeaveTheRepliesUTF8(t *testing.T) {
	text := clientText{content: `func.func @"\FF\0A"() attributes {"irls.\FE"} { call @"\FD"() : () -> () loc("\FC":1:1) return }`}
	e := start(t, fmt.Sprintf(everyCapability, "utf-16"), text.content)
	if found := e.diagnostics().Diagnostics; len(found) == 0 {
		t.Error("the callee is not missed")
	}
	e.try(queries(), text, len(`func.func @`))
}

func TestAKernelIsExportedByItself(t *testing.T) {
	const text = "gpu.module @m {\n  gpu.func @helper() { gpu.return }\n  gpu.func @k() kernel { gpu.return }\n}\n"
	e := start(t, fullCapabilities, text)
	var lenses []action
	if e.must("textDocument/codeLens", object{"textDocument": e.document()}, &lenses); len(lenses) != 1 {
		t.Fatalf("have %+v", lenses)
	}
	requireAll(t, e.run(lenses[0]).Text, `extern "C" __global__`)
	if actions := e.actions(find(text, "kernel"), "refactor"); len(actions) != 1 {
		t.Errorf("have %+v", actions)
	}
}

func TestARefusalNeedsNoSecondCheck(t *testing.T) {
	e := start(t, "{}", strings.Replace(scale, "yield %scaled", "yield %scaeld", 1))
	if code, _ := e.call("irls/cuda", object{"uri": e.uri, "function": "scale", "workDoneToken": "t"}, nil); code != requestFailed {
		t.Errorf("have the code %d", code)
	}
	e.expect(`"begin"`)
	e.expect(`"end"`)
}
