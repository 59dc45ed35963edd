package cursor

import (
	"slices"
	"strings"
	"testing"

	"irls/internal/ir"
	"irls/internal/source"
)

func tokensOf(content string) (texts []string) {
	text := source.NewText(content)
	for l := NewLexer(text, source.Span{End: text.Len()}); l.Kind != EOF; l.Next() {
		texts = append(texts, l.Text)
	}
	return texts
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF%a#1,%0x // note\r\n^bb-1": "%a|#1|,|%0|x|^bb-1",
		"4x?xf32 0x1Fg 1.e+3 1e3 2.e":     "4|x|?|xf32|0x1F|g|1.e+3|1|e3|2.|e",
		`@"a b"::@c "q\"\\" ->-`:          `@"a b"|:|:|@c|"q\"\\"|->|-`,
		"\"open {\n} {-# #-} é":           `"|open|{|}|{-#|#-}|é`,
	} {
		if have := strings.Join(tokensOf(text), "|"); have != want {
			t.Errorf("%q gives %s, want %s", text, have, want)
		}
	}
}

func FuzzLexer(f *testing.F) {
	f.Add("%0:2 = \"a.b\"(%x#1) <{n = 0x1F : i8}> ({\n^bb0(%y: tensor<4x?xf32>): // }\r\n}) : (f32) -> !t<\"\\\"\">")
	f.Fuzz(func(t *testing.T, content string) {
		text, end, balance := source.NewText(content), int32(0), 0
		for l := NewLexer(text, source.Span{End: text.Len()}); ; l.Next() {
			if len(tokensOf(" "+strings.TrimPrefix(content[end:l.Start], byteOrderMark))) > 0 || content[l.Start:l.End()] != l.Text || strings.Contains(l.Text, "\n") {
				t.Fatalf("the token %q at %d loses text", l.Text, l.Start)
			}
			if l.Kind == Punct {
				balance += strings.Count(l.Text, "{") - strings.Count(l.Text, "}")
			}
			if end = l.End(); l.Kind == EOF {
				break
			} else if l.Text == "" {
				t.Fatalf("no progress at %d", end)
			}
		}
		if end != text.Len() || balance != BraceBalance(content) {
			t.Fatalf("the tokens end at %d with a balance of %d", end, balance)
		}
	})
}

func TestDenseElementsDecode(t *testing.T) {
	for spelling, want := range map[string][]uint64{
		`dense<[[1, -1], [0x7F, 255]]> : tensor<2x2xi8>`: {1, 255, 127, 255},
		`dense<-2.0> : tensor<1000xf16>`:                 {0xC000},
		`dense<[true, false]> : vector<2xi1>`:            {1, 0},
		`dense<[(1.0, 2.0)]> : tensor<1xcomplex<bf16>>`:  {0x3F80, 0x4000},
		`dense<"0x0100FFFF"> : tensor<2xi16>`:            {1, 0xFFFF},
		`dense<"0x0000803F"> : tensor<9xf32>`:            {0x3F800000},
		`dense<"0x05"> : tensor<3xi1>`:                   {1, 0, 1},
		`dense<"0xFFFFFFFFFFFFFFFF"> : tensor<1xindex>`:  {1<<64 - 1},
	} {
		text := source.NewText(spelling)
		c := Cursor{Lexer: NewLexer(text, source.Span{End: text.Len()}), Frame: Frame{Stmt: &ir.Stmt{}}, Memo: &Memo{}}
		if have := c.Attr().(*ir.Elements).Decode(); !slices.Equal(have, want) {
			t.Errorf("%s decodes as %x, want %x", spelling, have, want)
		}
	}
}
