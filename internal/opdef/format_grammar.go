package opdef

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

type formatSyntax struct {
	Elements []*elementSyntax `parser:"@@*"`
}

type elementSyntax struct {
	Literal   *string          `parser:"( @Literal"`
	Variable  *string          `parser:"| @Variable"`
	Group     *groupSyntax     `parser:"| @@"`
	Directive *directiveSyntax `parser:"| @@ )"`
	Anchor    bool             `parser:"@'^'?"`
}

// (elements^)? or (elements^) : (otherwise)?
type groupSyntax struct {
	Then *formatSyntax `parser:"'(' @@ ')'"`
	Else *formatSyntax `parser:"(':' '(' @@ ')')? '?'"`
}

// attr-dict, type($x), custom<Name>($a, $b), oilist(`a` $a | `b` $b)
type directiveSyntax struct {
	Name   string          `parser:"( @Bare | ( @Call"`
	Custom string          `parser:"  ('<' @Name '>')?"`
	Args   []*formatSyntax `parser:"  '(' @@ ((',' | '|') @@)* ')' ) )"`
}

var formatGrammar = sync.OnceValue(func() *participle.Parser[formatSyntax] {
	return participle.MustBuild[formatSyntax](participle.Elide("Space"), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `\s+`},
		{Name: "Literal", Pattern: "`[^`]*`"},
		{Name: "Variable", Pattern: `\$\w+`},
		{Name: "Bare", Pattern: `(attr-dict-with-keyword|attr-dict|prop-dict|operands|results|regions|successors)\b`},
		{Name: "Call", Pattern: `(functional-type|type|custom|oilist|qualified|ref)\b`},
		{Name: "Name", Pattern: `\w+`},
		{Name: "Punct", Pattern: `[()<>,:?^|]`},
	})))
})
