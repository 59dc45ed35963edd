package cursor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"irls/internal/affine"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/source"
)

// exprBuilder turns the syntax of affine expressions into expressions.
type exprBuilder struct {
	*Cursor
	inputs        map[string]*affine.Expr
	dims, symbols []lexer.Token
	overValues    bool // values stand for the inputs, and declare them as they appear
	// earlier, if not nil, lets several lists of expressions share their inputs.
	earlier map[inputRole]*affine.Expr
}

type inputRole struct {
	name     string
	isSymbol bool
}

func (c *Cursor) newExprBuilder(inputs inputsSyntax) *exprBuilder {
	b := &exprBuilder{Cursor: c, inputs: map[string]*affine.Expr{}}
	for _, name := range inputs.Dims {
		b.declare(name.Token, false)
	}
	for _, name := range inputs.Symbols {
		b.declare(name.Token, true)
	}
	return b
}

func (b *exprBuilder) declare(name lexer.Token, isSymbol bool) *affine.Expr {
	if b.inputs[name.Value] != nil {
		b.Errorf(spanOf(name), diag.Redefinition, "this map already has an input called %s", name.Value)
	}
	e := affine.NewDim(len(b.dims))
	if isSymbol {
		e, b.symbols = affine.NewSymbol(len(b.symbols)), append(b.symbols, name)
	} else {
		b.dims = append(b.dims, name)
	}
	b.inputs[name.Value] = e
	return e
}

func (b *exprBuilder) toMap(results []*sumSyntax) *affine.Map {
	m := &affine.Map{}
	for _, result := range results {
		m.Results = append(m.Results, b.sum(result))
	}
	m.Dims, m.Symbols = len(b.dims), len(b.symbols)
	return m
}

func (b *exprBuilder) sum(s *sumSyntax) *affine.Expr {
	e := b.product(s.First)
	for _, next := range s.Rest {
		if next.Operator == "+" {
			e = e.Plus(b.product(next.Term))
		} else {
			e = e.Minus(b.product(next.Term))
		}
	}
	return e
}

var productKinds = map[string]affine.Kind{"*": affine.Mul, "floordiv": affine.FloorDiv, "ceildiv": affine.CeilDiv, "mod": affine.Mod}

func (b *exprBuilder) product(p *productSyntax) *affine.Expr {
	e := b.factor(p.First)
	for _, next := range p.Rest {
		kind, rhs := productKinds[next.Operator.Value], b.factor(next.Factor)
		if rhs.HasDim() && kind != affine.Mul {
			b.Failf(spanOf(next.Operator), diag.InvalidMap, "this is not affine: the right side of %s depends on a dimension", next.Operator.Value)
		} else if rhs.HasDim() && e.HasDim() {
			b.Failf(spanOf(next.Operator), diag.InvalidMap, "this is not affine: both factors depend on a dimension")
		}
		e = affine.Binary(kind, e, rhs)
	}
	return e
}

func (b *exprBuilder) factor(f *factorSyntax) *affine.Expr {
	var e *affine.Expr
	switch {
	case f.Group != nil:
		e = b.sum(f.Group)
	case f.Symbol != nil:
		e = b.input(*f.Symbol, true)
	case Kind(f.Leaf.Type) == Int:
		e = affine.NewConstant(b.magnitude(*f.Leaf))
	default:
		e = b.input(*f.Leaf, false)
	}
	for range f.Minuses {
		e = e.Times(-1)
	}
	return e
}

func (b *exprBuilder) input(name lexer.Token, isSymbol bool) *affine.Expr {
	if e := b.inputs[name.Value]; e != nil {
		return e
	}
	if !b.overValues {
		b.Failf(spanOf(name), diag.InvalidMap, "%s is not among the dimensions and symbols declared on the left", name.Value)
	} else if Kind(name.Type) != Value {
		b.Failf(spanOf(name), diag.SyntaxError, "expected a value such as %%%s, found '%[1]s'", name.Value)
	}
	role := inputRole{name.Value, isSymbol}
	e := b.earlier[role]
	if e != nil {
		b.inputs[name.Value] = e
	} else if e = b.declare(name, isSymbol); b.earlier != nil {
		b.earlier[role] = e
	}
	return e
}

func (c *Cursor) magnitude(token lexer.Token) int64 {
	digits, base := number{digits: token.Value}.digitsAndBase()
	value, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		c.Failf(spanOf(token), diag.InvalidLiteral, "this number must be below 2^63")
	}
	return value
}

// opening consumes a keyword, and makes sure of the angle bracket after it.
func (c *Cursor) opening() {
	if c.Next(); !c.Is("<") {
		c.Expected("'<'")
	}
}

func (c *Cursor) affineMap() ir.Attr {
	c.opening()
	syntax := parseBracketed(c, mapGrammar(), "an affine map such as (d0)[s0] -> (d0 + s0)")
	return ir.MapAttr{Map: c.newExprBuilder(syntax.Inputs).toMap(syntax.Results)}
}

// BareMap reads an affine map that stands without affine_map<...> around it.
func (c *Cursor) BareMap() ir.MapAttr {
	implied := func(text string) lexer.Token {
		return lexer.Token{Type: lexer.TokenType(Punct), Value: text, Pos: lexer.Position{Offset: notInText}}
	}
	tokens := tokenList{implied("<")}
	parenthesized := func() {
		if !c.Is("(") {
			c.Expected("'('")
		}
		tokens = append(tokens, c.bracketedTokens()...)
	}
	if parenthesized(); c.Is("[") {
		tokens = append(tokens, c.bracketedTokens()...)
	}
	c.Expect("->")
	tokens = append(tokens, implied("->"))
	parenthesized()
	syntax := parseTokens(c, mapGrammar(), append(tokens, implied(">")), "an affine map such as (i, j) -> (j, i)")
	return ir.MapAttr{Map: c.newExprBuilder(syntax.Inputs).toMap(syntax.Results)}
}

func (c *Cursor) affineSet() ir.Attr {
	c.opening()
	syntax := parseBracketed(c, setGrammar(), "an affine set such as (d0)[s0] : (s0 - d0 >= 0)")
	b := c.newExprBuilder(syntax.Inputs)
	set := &affine.Set{Dims: len(b.dims), Symbols: len(b.symbols)}
	for _, constraint := range syntax.Constraints {
		greater, less := b.sum(constraint.LHS), b.sum(constraint.RHS)
		if constraint.Relation == "<" {
			greater, less = less, greater
		}
		set.Constraints = append(set.Constraints, affine.Constraint{Expr: greater.Minus(less), Equality: constraint.Relation == "="})
	}
	return ir.SetAttr{Set: set}
}

func (c *Cursor) stridedLayout() ir.Attr {
	c.opening()
	syntax := parseBracketed(c, stridedGrammar(), "a layout such as strided<[?, 1], offset: 4>")
	layout := ir.Strided{Strides: make([]int64, len(syntax.Strides))}
	for i, stride := range syntax.Strides {
		layout.Strides[i] = c.stride(stride)
	}
	if syntax.Offset != nil {
		layout.Offset = c.stride(syntax.Offset)
	}
	return layout
}

func (c *Cursor) stride(s *strideSyntax) int64 {
	switch {
	case s.Dynamic:
		return ir.Dynamic
	case s.Negative:
		return -c.magnitude(*s.Digits)
	}
	return c.magnitude(*s.Digits)
}

// subscripts is an affine map with its operands, whose spans count from the opening bracket.
type subscripts struct {
	m        *affine.Map
	operands []ir.Operand
}

// Subscripts reads affine expressions over values, such as [%i + 1, symbol(%n)], between the
// brackets given. It returns their map, and its operands: dimensions first, then symbols.
func (c *Cursor) Subscripts(open, closer string) (*affine.Map, []ir.Operand) {
	if !c.Is(open) {
		c.Expected("'" + open + "'")
	}
	start, spelling := c.Span().Start, c.spelling(open[0], closer[0])
	s, ok := c.Memo.subscripts[spelling]
	if ok {
		c.consume(len(spelling))
	} else if s = c.parseSubscripts(closer); spelling != "" && !c.Stmt.Broken {
		c.Memo.subscripts.put(spelling, s)
	}
	operands := slices.Clone(s.operands)
	for i := range operands {
		operands[i].Span = operands[i].Span.Shift(start)
	}
	return s.m, operands
}

func (c *Cursor) parseSubscripts(closer string) subscripts {
	start := c.Span()
	c.traceSubscripts(true)
	syntax := parseBracketed(c, subscriptsGrammar(), "a list of affine subscripts such as [%i + 1, symbol(%n)]")
	c.traceSubscripts(false)
	if c.Previous.Text != closer {
		c.Failf(c.Since(start), diag.SyntaxError, "this list must end in '%s'", closer)
	}
	b := c.newExprBuilder(inputsSyntax{})
	b.overValues = true
	m := b.toMap(syntax.Results)
	return subscripts{m, b.operands(start.Start)}
}

// operands returns the values that stand for the inputs, with spans that count from origin.
func (b *exprBuilder) operands(origin int32) (operands []ir.Operand) {
	for _, token := range slices.Concat(b.dims, b.symbols) {
		name, digits, _ := strings.Cut(token.Value, "#")
		number, _ := strconv.Atoi(digits)
		operands = append(operands, ir.Operand{
			Name: strings.Clone(strings.TrimSpace(name)), Number: int32(number), Span: spanOf(token).Shift(-origin), Type: ir.Index,
		})
	}
	return operands
}

// Bounds is like Subscripts in parentheses, but an item may be the keyword, "min" or "max",
// of several expressions. It also returns how many of the map's results each item has.
func (c *Cursor) Bounds(keyword string) (m *affine.Map, operands []ir.Operand, groups []int) {
	if !c.Is("(") {
		c.Expected("'('")
	}
	c.traceSubscripts(true)
	syntax := parseBracketed(c, boundsGrammar(), "a list of bounds such as (0, "+keyword+"(%i, symbol(%n)))")
	c.traceSubscripts(false)
	b := c.newExprBuilder(inputsSyntax{})
	b.overValues, b.earlier = true, map[inputRole]*affine.Expr{}
	m = &affine.Map{}
	for _, bound := range syntax.Bounds {
		group := bound.Several
		if bound.Keyword == nil {
			group = []*sumSyntax{bound.Single}
		} else if span := spanOf(*bound.Keyword); bound.Keyword.Value != keyword {
			c.Errorf(span, diag.SyntaxError, "this bound can only be the %s of its expressions", keyword).
				Offer("Change to "+keyword, source.Edit{Span: span, Text: keyword})
		}
		clear(b.inputs) // A value may be a dimension in one item and a symbol in the next.
		m.Results, groups = append(m.Results, b.toMap(group).Results...), append(groups, len(group))
	}
	m.Dims, m.Symbols = len(b.dims), len(b.symbols)
	return m, b.operands(0), groups
}
