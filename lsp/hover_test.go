package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
)

func init() {
	markerChecks["hover"] = checkHover // hover(place, "part"...); a part after a minus must be absent. With none, there is no hover.
	markerChecks["hints"] = checkHints // hints(place, "label"...) lists all those of the line, each at the end of its place.
}

func checkHover(m *marker) {
	text := m.hover(m.place(0).Start)
	if len(m.args) == 1 && text != "" {
		m.errorf("have %q", text)
	}
	for _, part := range m.texts(1) {
		if part, absent := strings.CutPrefix(part, "-"); strings.Contains(text, part) == absent {
			m.errorf("%q is wanted (%t) in\n%s", part, !absent, text)
		}
	}
}

type hint struct {
	Position protocol.Position
	Label    string
}

func (e *editor) hints(in protocol.Range) (hints []hint) {
	e.must("textDocument/inlayHint", object{"textDocument": e.document(), "range": in}, &hints)
	return hints
}

// checkHints takes the empty place for the end of the line.
func checkHints(m *marker) {
	line := uint32(m.line)
	end := protocol.Position{Line: line, Character: m.width(strings.TrimSuffix(strings.Split(m.content, "\n")[line], "\r"))}
	var want []hint
	for i := 0; i < len(m.args); i += 2 {
		if want = append(want, hint{end, m.text(i + 1)}); m.text(i) != "" {
			want[i/2].Position = m.place(i).End
		}
	}
	elsewhere := func(h hint) bool { return h.Position.Line != line }
	for _, have := range [][]hint{m.hints(span(line, 0, line, end.Character)), slices.DeleteFunc(m.hints(span(0, 0, 1<<20, 0)), elsewhere)} {
		if !slices.Equal(have, want) {
			m.errorf("have %v, want %v", have, want)
		}
	}
}

func TestEachKindOfHintCanBeTurnedOff(t *testing.T) {
	e := start(t, "{}", strings.Replace(scale, "  return", "  %yes = arith.constant true\n  return", 1))
	for kind, want := range map[string]string{"types": "kernel scale_y (pointwise)", "kernels": ": i1"} {
		e.configure(object{"hints": object{kind: false}})
		if have := e.hints(span(0, 0, 99, 0)); len(have) != 1 || have[0].Label != want {
			t.Errorf("without %s: have %v", kind, have)
		}
	}
}

func TestHoverFollowsTheArchitecture(t *testing.T) {
	const text = `func.func @f(%a: tensor<512x512xf16>, %c: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %d = linalg.matmul ins(%a, %a : tensor<512x512xf16>, tensor<512x512xf16>) outs(%c : tensor<512x512xf32>) -> tensor<512x512xf32>
  return %d : tensor<512x512xf32>
}`
	e := start(t, "{}", text)
	op, function := e.hover(find(text, "matmul")), e.hover(find(text, "@f"))
	if e.configure(object{"arch": "sm_75"}); e.hover(find(text, "matmul")) == op || e.hover(find(text, "@f")) == function {
		t.Errorf("sm_75 gets the kernel of sm_80:\n%s\n%s", op, function)
	}
}

func TestALongFunctionShowsItsFirstKernelsUntilAllAreFound(t *testing.T) {
	const kernels = 20
	text := "func.func @long(%x0: tensor<64x64xf32>) -> tensor<64x64xf32> {\n// " + strings.Repeat("-", briefFunction) + "\n"
	for i := range kernels {
		text += fmt.Sprintf("%%x%d = linalg.matmul ins(%%x%d, %%x0 : !t, !t) outs(%%x0 : !t) -> !t\n", i+1, i)
	}
	text = "!t = tensor<64x64xf32>\n" + text + fmt.Sprintf("return %%x%d : !t\n}\n", kernels)
	text += "func.func @short(%x: !t) -> !t {\n%y = call @long(%x) : (!t) -> !t\nreturn %y : !t\n}\n"
	e := start(t, "{}", text)
	const pending = "still being found"
	hoverTwice := func(name string, atFirst ...string) {
		t.Helper()
		shown := e.hover(find(text, name))
		requireAll(t, shown, append(atFirst, pending)...)
		for deadline := time.Now().Add(time.Minute); strings.Contains(shown, pending) && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			shown = e.hover(find(text, name))
		}
		requireAll(t, shown, "20 kernels", "write at most 320 KiB", "These 16 move the most")
	}
	hoverTwice("@long", "func.func @long", "kernel long_x1  matmul  @4", "grid(")
	e.change(object{"range": span(0, 0, 0, 0), "text": "\n"})
	text = "\n" + text
	hoverTwice("@long", "kernel long_x1  matmul  @5")
	hoverTwice("@short") // It is as slow as what it calls.
}

func TestALongRangeGetsTheKernelsNearTheUser(t *testing.T) {
	function := func(name string) string {
		return "func.func @" + name + "(%x: tensor<8xf32>) -> tensor<8xf32> {\n  %y = math.exp %x : tensor<8xf32>\n  return %y : tensor<8xf32>\n}\n"
	}
	text := function("top") + strings.Repeat("\n", mostKernelLines) + function("bottom")
	e := start(t, `{"workspace": {"inlayHint": {"refreshSupport": true}}}`, text)
	requireOnly := func(label string) {
		t.Helper()
		if have := e.hints(span(0, 0, 1<<20, 0)); len(have) != 1 || have[0].Label != label {
			t.Fatalf("have %v, want %q", have, label)
		}
	}
	requireOnly("kernel top_y (pointwise)")
	e.hover(find(text, "@bottom"))
	e.expect("workspace/inlayHint/refresh")
	requireOnly("kernel bottom_y (pointwise)")
	e.change(object{"range": span(0, 0, 0, 0), "text": " "})
	requireOnly("kernel top_y (pointwise)")
}
