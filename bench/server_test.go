package bench_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"irls/internal/source"
)

// burstOf returns 200 edits: one that adds a letter to a name at each of 100 places, and then those that take them back.
func burstOf(place func(i int) int32) []source.Edit {
	var typed, erased []source.Edit
	for i := range 100 {
		at := place(i)
		typed = append(typed, source.Edit{Span: source.Span{Start: at, End: at}, Text: "z"})
		erased = append(erased, source.Edit{Span: source.Span{Start: at, End: at + 1}})
	}
	slices.Reverse(erased)
	return append(typed, erased...)
}

// BenchmarkRequest times requests in the middle of the model, through the protocol: alone, behind a
// burst in one name, and behind one all over the file. A burst's time counts from its first edit.
func BenchmarkRequest(b *testing.B) {
	text := model(b)
	name := operandAfter(text, len(text)/2)
	s := connectInProcess(b)
	s.opening(b, text)()
	const screen = 4 << 10
	for _, c := range []struct {
		name, method string
		params       object
	}{
		{"hover-value", "hover", s.at(name)},
		{"hover-kernel", "hover", s.at(name - int32(len(operandSite)))},
		{"hover-function", "hover", s.at(int32(strings.Index(text, "func.func @") + len("func.func @")))},
		{"completion", "completion", s.at(name)},
		{"definition", "definition", s.at(name)},
		{"hints-screen", "inlayHint", object{"textDocument": object{"uri": sessionURI}, "range": s.rangeOf(source.Span{Start: name - screen, End: name + screen})}},
	} {
		for _, after := range []struct {
			name  string
			edits []source.Edit
		}{
			{"idle", nil},
			{"typing", burstOf(func(i int) int32 { return name + int32(i) })},
			{"scattered", burstOf(func(i int) int32 { return operandAfter(text, len(text)*(100-i)/120) })},
		} {
			b.Run(c.name+"/"+after.name, func(b *testing.B) {
				s.call(b, "textDocument/hover", s.at(name)) // waits for the check
				var waited time.Duration
				for b.Loop() {
					var burst []func()
					for _, edit := range after.edits {
						burst = append(burst, s.editing(b, edit))
					}
					start := time.Now()
					for _, send := range burst {
						send()
					}
					s.call(b, "textDocument/"+c.method, c.params)
					waited += time.Since(start)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(waited.Seconds()*1000/float64(b.N), "reply-ms")
			})
		}
	}
}
