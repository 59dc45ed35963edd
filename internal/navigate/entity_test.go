package navigate_test

import (
	"strings"
	"testing"

	"irls/internal/navigate"
	"irls/internal/workspace"
)

func TestNameAt(t *testing.T) {
	const text = `!t = i32
func.func @f(%a: !t) -> i32 {
  %r:2 = "x.pair"(%a) {of = @f} : (i32) -> (i32, i32)
  cf.br ^exit
^exit:
  return %r#1 : i32
}`
	document := workspace.Open(text)
	for _, c := range []struct {
		use, definition, value string
		kind                   navigate.Kind
	}{
		{"!t)", "!t =", "", navigate.Alias},
		{"%a)", "%a:", "%a", navigate.Value},
		{"#1", "%r:2", "%r#1", navigate.Value},
		{"@f}", "@f(", "", navigate.Symbol},
		{"\n^exit", "^exit:", "", navigate.Block},
	} {
		name, err := document.NameAt(int32(strings.Index(text, c.use)))
		if name == nil {
			t.Fatalf("no name at %q: %v", c.use, err)
		}
		value := ""
		if name.Value != nil {
			value = name.Value.Name()
		}
		if name.Entity.Kind != c.kind || int(name.Entity.Span.Start) != strings.Index(text, c.definition) || value != c.value {
			t.Errorf("at %q: have %+v and the value %q", c.use, name.Entity, value)
		}
	}
}
