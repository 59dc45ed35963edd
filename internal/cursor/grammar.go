package cursor

import (
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"irls/internal/diag"
	"irls/internal/source"
)

// The grammars that nest. participle neither recovers nor limits its depth, so it only
// ever sees the tokens of one balanced pair of brackets. They are left-factored, and
// repeat rather than recurse wherever no bracket opens.

// <(d0, d1)[s0] -> (d0 + s0, d1)>
type mapSyntax struct {
	Inputs  inputsSyntax `parser:"'<' @@ '->'"`
	Results []*sumSyntax `parser:"'(' (@@ (',' @@)*)? ')' '>'"`
}

// <(d0)[s0] : (d0 >= 0, s0 - d0 == 1)>
type setSyntax struct {
	Inputs      inputsSyntax        `parser:"'<' @@ ':'"`
	Constraints []*constraintSyntax `parser:"'(' (@@ (',' @@)*)? ')' '>'"`
}

// [%i + 1, symbol(%n)], or the same in parentheses
type subscriptsSyntax struct {
	Results []*sumSyntax `parser:"('[' | '(') (@@ (',' @@)*)? (']' | ')')"`
}

// (%i + 1, min(%j, symbol(%n)))
type boundsSyntax struct {
	Bounds []*boundSyntax `parser:"'(' (@@ (',' @@)*)? ')'"`
}

type boundSyntax struct {
	Keyword *lexer.Token `parser:"( @('min' | 'max')"`
	Several []*sumSyntax `parser:"  '(' @@ (',' @@)* ')'"`
	Single  *sumSyntax   `parser:"| @@ )"`
}

type inputsSyntax struct {
	Dims    []nameSyntax `parser:"'(' (@@ (',' @@)*)? ')'"`
	Symbols []nameSyntax `parser:"('[' (@@ (',' @@)*)? ']')?"`
}

type nameSyntax struct {
	Token lexer.Token `parser:"@Ident"`
}

type constraintSyntax struct {
	LHS      *sumSyntax `parser:"@@"`
	Relation string     `parser:"@('>' | '<' | '=') '='"`
	RHS      *sumSyntax `parser:"@@"`
}

type sumSyntax struct {
	First *productSyntax `parser:"@@"`
	Rest  []struct {
		Operator string         `parser:"@('+' | '-')"`
		Term     *productSyntax `parser:"@@"`
	} `parser:"@@*"`
}

type productSyntax struct {
	First *factorSyntax `parser:"@@"`
	Rest  []struct {
		Operator lexer.Token   `parser:"@('*' | 'floordiv' | 'ceildiv' | 'mod')"`
		Factor   *factorSyntax `parser:"@@"`
	} `parser:"@@*"`
}

type factorSyntax struct {
	Minuses []string     `parser:"@'-'*"`
	Group   *sumSyntax   `parser:"( '(' @@ ')'"`
	Symbol  *lexer.Token `parser:"| SymbolOf '(' @Value ')'"`
	Leaf    *lexer.Token `parser:"| @(Int | Ident | Value) )"`
}

// <[?, 1], offset: 4>
type stridedSyntax struct {
	Strides []*strideSyntax `parser:"'<' '[' (@@ (',' @@)*)? ']'"`
	Offset  *strideSyntax   `parser:"(',' 'offset' ':' @@)? '>'"`
}

type strideSyntax struct {
	Dynamic  bool         `parser:"( @'?'"`
	Negative bool         `parser:"| @'-'?"`
	Digits   *lexer.Token `parser:"  @Int )"`
}

var (
	mapGrammar        = grammar[mapSyntax]()
	setGrammar        = grammar[setSyntax]()
	subscriptsGrammar = grammar[subscriptsSyntax]()
	boundsGrammar     = grammar[boundsSyntax]()
	stridedGrammar    = grammar[stridedSyntax]()
)

func grammar[G any]() func() *participle.Parser[G] {
	return sync.OnceValue(func() *participle.Parser[G] { return participle.MustBuild[G](participle.Lexer(tokenKinds{})) })
}

// symbolOf is the word "symbol" where a parenthesis follows; elsewhere it may name a dimension.
const symbolOf = lexer.TokenType(Bad + 1)

// tokenKinds tells participle the names of our tokens.
type tokenKinds struct{}

func (tokenKinds) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "SymbolOf": symbolOf,
		"Ident": lexer.TokenType(Ident), "Int": lexer.TokenType(Int), "Value": lexer.TokenType(Value),
	}
}

func (tokenKinds) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, errors.New("these grammars read tokens from a cursor, not text")
}

type tokenList []lexer.Token

func (l *tokenList) Next() (lexer.Token, error) {
	if len(*l) == 0 {
		return lexer.Token{Type: lexer.EOF}, nil
	}
	token := (*l)[0]
	*l = (*l)[1:]
	return token, nil
}

func spanOf(token lexer.Token) source.Span {
	return source.Span{Start: int32(token.Pos.Offset), End: int32(token.Pos.Offset + len(token.Value))}
}

// notInText is the offset of a token that the text only implies, and that so cannot be blamed.
const notInText = -1

// maxGrammarTokens bounds the memory of participle, which takes about a kilobyte for each.
const maxGrammarTokens = 1 << 16

// bracketedTokens consumes a pair of brackets with all between. It stops early where no
// grammar could go on, and leaves the complaint to the grammar.
func (c *Cursor) bracketedTokens() (tokens tokenList) {
	closer := closers[c.Text]
	for depth := 0; ; {
		token := lexer.Token{Type: lexer.TokenType(c.Kind), Value: c.Text, Pos: lexer.Position{Offset: int(c.Span().Start)}}
		switch {
		case c.Kind == EOF || c.Is("{") || c.Is("}") || c.atDefinition():
			return tokens
		case len(tokens) == maxGrammarTokens:
			c.Failf(c.Span(), diag.LimitExceeded, "this has more than %d tokens, which is the limit", maxGrammarTokens)
		case c.Is("(") || c.Is("["):
			if depth++; depth > MaxDepth {
				c.tooDeep()
			}
		case c.Is(")") || c.Is("]"):
			depth--
		case c.Is("symbol") && c.Peek().Text == "(":
			token.Type = symbolOf
		}
		if c.Kind == Value {
			token.Value = c.Slice(c.Use().Span)
		} else {
			c.Next()
		}
		tokens = append(tokens, token)
		inRelation := depth > 0 && c.Is("=")
		if token.Value == ">" && !inRelation || depth < 0 || depth == 0 && closer != ">" {
			return tokens
		}
	}
}

// parseBracketed reads the pair of brackets at the cursor with a grammar.
func parseBracketed[G any](c *Cursor, parser *participle.Parser[G], what string) *G {
	return parseTokens(c, parser, c.bracketedTokens(), what)
}

func parseTokens[G any](c *Cursor, parser *participle.Parser[G], tokens tokenList, what string) *G {
	stream, _ := lexer.Upgrade(new(tokens)) // A tokenList cannot fail.
	syntax, err := parser.ParseFromLexer(stream)
	if err == nil {
		return syntax
	}
	var located participle.Error
	if errors.As(err, &located) {
		for _, token := range tokens {
			if at := token.Pos.Offset; at == located.Position().Offset && at != notInText {
				found := Token{Text: token.Value, Kind: Kind(token.Type)}
				c.Failf(spanOf(token), diag.SyntaxError, "%s cannot stand here in %s", found.Describe(), what)
			}
		}
	}
	c.Expected("the rest of " + strings.SplitN(what, " such as ", 2)[0])
	return nil
}
