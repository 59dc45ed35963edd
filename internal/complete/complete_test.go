package complete_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"irls/internal/complete"
	"irls/internal/judge"
	"irls/internal/opdef"
	"irls/internal/workspace"
	"irls/semantic"
)

// completeAt takes a text with a bar for the cursor.
func completeAt(t *testing.T, text string) complete.List {
	t.Helper()
	before, after, _ := strings.Cut(text, "|")
	list, err := workspace.Open(before + after).Complete(int32(len(before)))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return list
}

func TestMLIRAcceptsWhatIsInferred(t *testing.T) {
	const function = `func.func @f%d(%%i: index, %%x: f32, %%c: i1, %%t: tensor<6x?xf32>, %%m: memref<6x8xf32>, %%s: memref<4x?xf16, strided<[?, 2], offset: 3>, 1>) {
  %s
  return
}
`
	const declarations = "func.func private @g(f32, index) -> (i1, tensor<2xf32>)\nmemref.global @table : memref<4xi8>\n"
	file := declarations
	for i, op := range []string{
		"%r = arith.cmpf olt, %x, %x ",
		"%r = arith.select %c, %t, %t ",
		"memref.store %x, %m[%i, %i] ",
		"%r = memref.subview %m[%i, 2] [1, 3] [1, 2] ",
		"%r = memref.subview %s[1, 2] [2, %i] [2, 3] ",
		"%r = tensor.extract_slice %t[0, %i] [1, %i] [1, 1] ",
		"%r = memref.reinterpret_cast %m to offset: [%i], sizes: [4, %i], strides: [%i, 1] ",
		"%r = memref.transpose %s (a, b) -> (b, a) ",
		"%r = memref.collapse_shape %m [[0, 1]] ",
		"%r = tensor.collapse_shape %t [[0, 1]] ",
		"%r = memref.expand_shape %s [[0, 1], [2]] output_shape [2, 2, %i] ",
		"%r = tensor.expand_shape %t [[0], [1, 2]] output_shape [6, %i, 2] ",
		"%r:2 = call @g(%x, %i) ",
		"%r = func.constant @g ",
		"%r = memref.get_global @table ",
		"%r = linalg.fill ins(%x : f32) outs(%t : tensor<6x?xf32>) ",
		"memref.copy %m, %m ",
		`%r = "arith.addf"(%x, %x) `,
	} {
		for steps := 0; ; steps++ {
			list := completeAt(t, declarations+fmt.Sprintf(function, i, op+"|"))
			if len(list.Items) == 0 || !list.Items[0].Inferred || steps > 2 {
				break
			}
			op += list.Items[0].Text + " "
		}
		file += fmt.Sprintf(function, i, op)
	}
	if ok, output := judge.Verify(t, file); !ok {
		t.Errorf("%s\n%s", output, file)
	}
}

func TestEachOpHasAForm(t *testing.T) {
	for name := range semantic.Core().OpNames() {
		def := semantic.Core().Def(name)
		if def.Parse != nil && def.Usage == "" {
			t.Errorf("%s has a Parse, but no Usage", name)
		}
		for _, directive := range def.Directives {
			if directive.Usage == "" {
				t.Errorf("%s has a directive with no Usage", name)
			}
		}
	}
}

// TestSnippetsFollowTheParser leaves out the ops that need an attribute, whose text only the user knows.
func TestSnippetsFollowTheParser(t *testing.T) {
	hole := regexp.MustCompile(`\$\{\d+:([^}]*)\}`)
	for name := range semantic.Core().OpNames() {
		def := semantic.Core().Def(name)
		if slices.ContainsFunc(def.Form(), func(p opdef.Piece) bool { return p.Kind == opdef.AttrHole && !p.Optional }) {
			continue
		}
		items := completeAt(t, "other.op {\n  "+name+"|\n}").Items
		text := hole.ReplaceAllStringFunc(items[0].Snippet, func(placeholder string) string {
			return strings.Replace(hole.FindStringSubmatch(placeholder)[1], "type", "vector<1xf32>", 1)
		})
		text = regexp.MustCompile(`\$\d+`).ReplaceAllString(text, "")
		for _, d := range workspace.Open(text).Diagnostics() {
			if d.Code == "syntax-error" {
				t.Errorf("%s: %s", text, d.Message)
			}
		}
	}
}

func TestALongFunctionGivesAShortList(t *testing.T) {
	var b strings.Builder
	b.WriteString("func.func @f(%argument: f16, %x: f32) {\n  %far = math.exp %x : f32\n")
	for i := range 6000 {
		fmt.Fprintf(&b, "  %%%d = math.exp %%x : f32\n", i)
	}
	for _, c := range []struct {
		op, first  string
		incomplete bool
	}{
		{"arith.negf |", "%5999", true},
		{"arith.negf | : f16", "%argument", true},
		{"arith.negf %1|", "%1", true},
		{"arith.negf %fa|", "%far", false},
	} {
		list := completeAt(t, b.String()+"  %r = "+c.op+"\n}")
		if list.Items[0].Label != c.first || list.Incomplete != c.incomplete || len(list.Items) > complete.Limit {
			t.Errorf("%s: have %d from %s, incomplete: %t", c.op, len(list.Items), list.Items[0].Label, list.Incomplete)
		}
	}
}

func TestWindowsText(t *testing.T) {
	list := completeAt(t, "\uFEFFfunc.func @f(%x: f16) {\r\n\t%y = math.exp %x |\r\n\treturn\r\n}\r\n")
	if len(list.Items) == 0 || list.Items[0].Text != ": f16" {
		t.Errorf("have %+v, want the type first", list.Items)
	}
}

func TestOddTextMeetsNoBug(t *testing.T) {
	const function = "\uFEFFfunc.func @f(%m: memref<4xf32>) {\r\n\t"
	for _, op := range []string{
		"%0:4000000000 = a.b\r\n\t%r = arith.addi %0#4000000000, %0#1 : i1",
		"%r = memref.subview %m[1, 2] [-4] [9223372036854775807] : memref<4xf32> to memref<1xf32>",
		"%r = memref.expand_shape %m [[0, 7], []] output_shape [-1, 4611686018427387904] : memref<4xf32> into f32",
		"%r = memref.collapse_shape %m [[], [0]] : memref<4xf32> into f32",
		`%r = "memref.subview"(%m) : (f32, f32) -> (f32, f32) ^a(%b: ) @a::@"\q"::@ #a = !b`,
		"%r = arith.constant " + strings.Repeat("[", 300),
	} {
		text := function + op
		for end := range len(text) + 1 {
			requireNoBug(t, workspace.Open(text[:end]), text[:end], end)
			requireNoBug(t, workspace.Open(text), text, end)
		}
	}
}
