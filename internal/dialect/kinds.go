package dialect

import (
	"slices"
	"strconv"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// attrKind returns how an attribute or parameter is checked and read. It reports false if only C++ can read it.
func attrKind(summary string, k *Constraint) (kind opdef.AttrKind, readable bool) {
	kind = opdef.AttrKind{Summary: summary, Accepts: func(a ir.Attr) bool { return is[keyword](a) || judge(k.Holds, a) != no }}
	t := scalarNamed(k.Type)
	if k.Type != "" && t == nil {
		return kind, false
	}
	switch syntax := k.Syntax; {
	case syntax == "":
		kind.Parse, kind.Starts = func(c *cursor.Cursor) ir.Attr { return c.AttrOfType(t) }, startOf(k.Holds)
	case syntax == UnitSyntax:
		kind.IsUnit = true
	case syntax == SymbolSyntax:
		kind.Parse, kind.Starts, kind.Usage = func(c *cursor.Cursor) ir.Attr { return ir.String(c.SymbolName()) }, at(cursor.Symbol), "@*"
	case syntax == StringSyntax:
		kind.Parse, kind.Starts = func(c *cursor.Cursor) ir.Attr { return ir.String(c.StringLiteral()) }, at(cursor.String)
	case syntax == TypeSyntax:
		kind.Parse, kind.Starts = func(c *cursor.Cursor) ir.Attr { return ir.TypeAttr{Type: c.Type()} }, (*cursor.Cursor).AtType
	case syntax == IntegerSyntax:
		kind.Parse, kind.Starts = parseInteger, atInteger
	case syntax == ArraySyntax && t != nil:
		kind.Parse, kind.Starts, kind.Usage = denseArray(t), func(c *cursor.Cursor) bool { return c.Is("[") || c.Text == "array" || c.Kind == cursor.Hash }, "[$*]"
	case syntax == EnumSyntax:
		readEnum(&kind, k)
	case syntax == UnknownAttr: // Its class may be a narrower kind of builtin attribute.
		kind.Parse, kind.Starts = bareAttr(""), func(c *cursor.Cursor) bool { return c.Is("<") || c.AtAttr() }
	case strings.HasPrefix(syntax, "#"):
		kind.Parse, kind.Starts = bareAttr(syntax[1:]), func(c *cursor.Cursor) bool { return c.Is("<") || c.Kind == cursor.Hash }
	default:
		return kind, false
	}
	if k.List && !kind.IsUnit {
		kind.Parse = listOf(kind.Parse)
	}
	return kind, true
}

func at(kind cursor.Kind) func(*cursor.Cursor) bool {
	return func(c *cursor.Cursor) bool { return c.Kind == kind }
}

// startOf follows MLIR, which looks for an optional string, symbol or array by its own first token.
func startOf(whole Predicate) func(*cursor.Cursor) bool {
	p := whole
	for list, _ := p.([]any); len(list) > 1 && list[0] == "all"; list, _ = p.([]any) {
		p = list[1]
	}
	switch p {
	case "string":
		return func(c *cursor.Cursor) bool { return c.Kind == cursor.String || c.Kind == cursor.Hash }
	case "symbol", "flat symbol":
		return func(c *cursor.Cursor) bool { return c.Kind == cursor.Symbol || c.Kind == cursor.Hash }
	case "array":
		return func(c *cursor.Cursor) bool { return c.Is("[") || c.Kind == cursor.Hash }
	}
	return atAttr(whole)
}

// atAttr leaves a brace or a parenthesis to the rest of the format, unless the attribute could start with it.
func atAttr(p Predicate) func(*cursor.Cursor) bool {
	return func(c *cursor.Cursor) bool {
		switch c.Text {
		case "{":
			return judge(p, ir.Dict{}) != no
		case "(":
			return judge(p, ir.TypeAttr{Type: ir.Unknown}) != no
		}
		return c.AtAttr()
	}
}

func atInteger(c *cursor.Cursor) bool {
	return c.Kind == cursor.Int || c.Text == "-" || c.Text == "true" || c.Text == "false"
}

// parseInteger reads a C++ integer of any width. One that an i64 cannot hold is kept as text.
func parseInteger(c *cursor.Cursor) ir.Attr {
	if c.Text == "true" || c.Text == "false" {
		return ir.Bool(c.Take() == "true")
	}
	sign, base := "", 10
	if c.Accept("-") {
		sign = "-"
	}
	text := c.TakeKind(cursor.Int, "an integer")
	digits, isHex := strings.CutPrefix(text, "0x")
	if isHex {
		base = 16
	}
	if n, err := strconv.ParseInt(sign+digits, base, 64); err == nil {
		return ir.Int{Type: ir.I64, Value: n}
	}
	return ir.Opaque{Spelling: sign + text}
}

func denseArray(elem *ir.Type) func(*cursor.Cursor) ir.Attr {
	return func(c *cursor.Cursor) ir.Attr {
		if !c.Is("[") && c.Kind != cursor.EOF {
			return c.Attr()
		}
		array := ir.DenseArray{Elem: elem}
		c.List("[", "]", func() {
			var n ir.Int // No predicate reads the value of a float.
			if c.Kind == cursor.Float || c.Text == "-" && c.Peek().Kind == cursor.Float {
				c.AttrOfType(elem)
			} else {
				n, _ = parseInteger(c).(ir.Int)
			}
			array.Values = append(array.Values, n.Value)
		})
		return array
	}
}

// atParameter reports whether anything but the end of one comes next.
func atParameter(c *cursor.Cursor) bool {
	return c.Kind != cursor.Punct || !strings.Contains(",>)]}", c.Text)
}

func listOf(item func(*cursor.Cursor) ir.Attr) func(*cursor.Cursor) ir.Attr {
	return func(c *cursor.Cursor) ir.Attr {
		items := ir.Array{}
		for more := atParameter(c); more; more = c.Accept(",") {
			items = append(items, item(c))
		}
		return items
	}
}

// keyword is an enum's case, or some flags, as a format spells them. Reading it has checked it.
type keyword string

func (k keyword) String() string { return string(k) }

func readEnum(kind *opdef.AttrKind, k *Constraint) {
	kind.Cases = k.Cases
	cases := func(c *cursor.Cursor) ir.Attr {
		start := c.Span()
		for more := true; more; more = k.Separator != "" && c.Accept(k.Separator) {
			if quotesFlags := k.Separator != "" || slices.Contains(k.Cases, ""); quotesFlags && c.Kind == cursor.String {
				c.Next()
			} else {
				opdef.Case(c, k.Cases)
			}
		}
		return keyword(c.Slice(c.Since(start)))
	}
	kind.Parse, kind.Starts = cases, func(c *cursor.Cursor) bool { return c.Kind == cursor.String || c.IsAny(k.Cases) }
	if k.Keyword != "" {
		kind.Usage, kind.Starts = k.Keyword+"<$*>", func(c *cursor.Cursor) bool { return c.Is(k.Keyword) }
		kind.Parse = func(c *cursor.Cursor) ir.Attr {
			c.Expect(k.Keyword, "<")
			chosen := cases(c)
			c.Expect(">")
			return chosen
		}
	}
}

// bareAttr reads an attribute whose name may be left out, as in <fast> for #llvm.fastmath<fast>.
func bareAttr(name string) func(*cursor.Cursor) ir.Attr {
	return func(c *cursor.Cursor) ir.Attr {
		if c.Kind == cursor.Hash {
			return c.Attr()
		}
		return c.BareAttr(name)
	}
}
