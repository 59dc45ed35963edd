// Package dialect reads and writes dialect files, and turns them into declarations for the op engine.
// docs/dialects.md describes the format. Invariants:
//   - A file is untrusted: no content makes loading run a program, panic or take long.
//   - A field, predicate, trait or syntax that is not known here is taken on trust, so a later
//     irls may add any of those without a new version.
//   - A file cannot replace a dialect that irls is built with.
package dialect

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Version is that of the files written here, and the newest that can be read.
const Version = 1

// File is a dialect as it is stored.
type File struct {
	Version int    `json:"irls_dialect"`
	Name    string `json:"name"`
	// These say that C++ reads the full spelling of the dialect's types, or attributes. Their
	// formats then hold only where an op leaves out the name.
	CppTypeParser      bool `json:"cpp_type_parser"`
	CppAttributeParser bool `json:"cpp_attribute_parser"`

	Ops        []*Op     `json:"ops"`
	Types      []*Entity `json:"types"`
	Attributes []*Entity `json:"attributes"`
	// Slots name their constraints by these keys.
	TypeConstraints      map[string]*Constraint `json:"type_constraints"`
	AttributeConstraints map[string]*Constraint `json:"attribute_constraints"`
}

// Declaration is what ops, types and attributes have in common.
type Declaration struct {
	Name      string `json:"name"` // without the dialect
	Summary   string `json:"summary,omitzero"`
	Format    string `json:"format,omitzero"` // as the author wrote it
	CppParser bool   `json:"cpp_parser,omitzero"`
}

// Origin is where a declaration was written, and the long text that came with it.
type Origin struct {
	Source      string `json:"source,omitzero"` // with slashes; absolute, or from the dialect file's folder
	Line        int    `json:"line,omitzero"`
	Description string `json:"description,omitzero"`
}

// Entity is a type or an attribute.
type Entity struct {
	Declaration
	Parameters []Slot `json:"parameters,omitempty"`
	Origin
}

// Op is an op.
type Op struct {
	Declaration
	Operands   []Slot `json:"operands,omitempty"`
	Results    []Slot `json:"results,omitempty"`
	Attributes []Slot `json:"attributes,omitempty"`
	Regions    []Slot `json:"regions,omitempty"`
	Successors []Slot `json:"successors,omitempty"`

	Traits     []string   `json:"traits,omitempty"` // by MLIR's C++ names
	Parents    []string   `json:"parents,omitempty"`
	Terminator string     `json:"terminator,omitzero"` // which the custom form may leave out
	Relations  []Relation `json:"relations,omitempty"`
	Origin
}

// Slot is an operand, result, attribute, parameter, region or successor.
type Slot struct {
	Name  string `json:"name"`
	Is    string `json:"is,omitzero"`    // the key of a constraint; for a region, OneBlock or AtMostOneBlock
	Count string `json:"count,omitzero"` // one if empty
}

// The counts of a slot, and the constraints on a region.
const (
	Optional  = "optional"
	Defaulted = "default" // an attribute that a dictionary may leave out, but a format may not
	Variadic  = "variadic"
	Nested    = "nested" // a variadic of variadics

	OneBlock       = "one block"
	AtMostOneBlock = "at most one block"
)

// Constraint says what a slot may hold, and how a format spells that.
type Constraint struct {
	Summary string    `json:"summary,omitzero"` // if it differs from the key
	Holds   Predicate `json:"holds,omitzero"`
	// Syntax is one of the words below, or the "!type" or "#attribute" whose name may be left out.
	// If it is empty, the syntax is that of any type or attribute.
	Syntax    string   `json:"syntax,omitzero"`
	Type      string   `json:"type,omitzero"` // of an attribute's value or elements, which a format leaves out
	Cases     []string `json:"cases,omitempty"`
	Separator string   `json:"separator,omitzero"` // between the cases of a set of flags
	Keyword   string   `json:"keyword,omitzero"`   // before cases that stand in angle brackets
	List      bool     `json:"list,omitzero"`      // any number of them, between commas
}

// The words for [Constraint.Syntax].
const (
	Cpp           = "c++"
	UnknownAttr   = "#" // may be spelled without its name, in a way that only C++ knows
	UnitSyntax    = "unit"
	SymbolSyntax  = "symbol name"
	ArraySyntax   = "dense array"
	EnumSyntax    = "enum"
	IntegerSyntax = "integer"
	StringSyntax  = "string"
	TypeSyntax    = "type"
)

// Relation ties the types of some slots of an op. It has one of Same, Derive and Holds.
type Relation struct {
	Same    string    `json:"same,omitzero"`   // what they share: "type", "element type", "shape", "rank" or "element count"
	Derive  string    `json:"derive,omitzero"` // the step that gives the second's type from the first's
	Of      []string  `json:"of,omitempty"`
	Holds   Predicate `json:"holds,omitzero"`
	Summary string    `json:"summary,omitzero"`
}

// IsDialectName reports whether MLIR text can spell a dialect's name, which is then safe as that of a file.
func IsDialectName(name string) bool {
	return IsMemberName(name) && !strings.Contains(name, ".") && name[0] > '9'
}

// IsMemberName reports whether MLIR text can spell the name of an op, type, attribute or slot.
func IsMemberName(name string) bool {
	const longest = 200
	for _, c := range []byte(name) {
		if letter := c | 0x20; (letter < 'a' || letter > 'z') && (c < '0' || c > '9') && c != '_' && c != '$' && c != '.' {
			return false
		}
	}
	return name != "" && len(name) <= longest
}

// Decode reads a dialect file.
func Decode(content []byte) (*File, error) {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	var f File
	err := json.Unmarshal(content, &f)
	if err != nil { // A newer file may have another shape, and a tool may have sorted its fields.
		var head struct {
			Version *int `json:"irls_dialect"`
		}
		head.Version = &f.Version
		_ = json.Unmarshal(content, &head) // Without a version, the first error stands.
	}
	switch {
	case f.Version > Version:
		return nil, fmt.Errorf("it is in version %d of the format, and this irls reads up to version %d; update irls", f.Version, Version)
	case err != nil:
		return nil, damaged(content, err)
	case f.Version < 1:
		return nil, errors.New(`it is no dialect file: it has no "irls_dialect" version`)
	}
	return &f, nil
}

// damaged words the library's error itself, since that changes its wording on purpose.
func damaged(content []byte, err error) error {
	offset, cause := int64(len(content)), "it is not the JSON of a dialect file"
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, cause = syntax.ByteOffset, syntax.Err.Error()
	} else if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		offset, cause = semantic.ByteOffset, fmt.Sprintf("%q has the wrong kind of value", semantic.JSONPointer)
	}
	line := bytes.Count(content[:min(offset, int64(len(content)))], []byte("\n")) + 1
	return fmt.Errorf("it is damaged at line %d: %s; import the dialect again", line, cause)
}

// Encode writes a dialect file with a line for each declaration, so that diffs are easy to review.
func (f *File) Encode() []byte {
	fields := []string{`"irls_dialect": ` + encode(f.Version), `"name": ` + encode(f.Name)}
	if f.CppTypeParser {
		fields = append(fields, `"cpp_type_parser": true`)
	}
	if f.CppAttributeParser {
		fields = append(fields, `"cpp_attribute_parser": true`)
	}
	fields = append(fields,
		`"ops": `+encodeList(f.Ops), `"types": `+encodeList(f.Types), `"attributes": `+encodeList(f.Attributes),
		`"type_constraints": `+encodeTable(f.TypeConstraints), `"attribute_constraints": `+encodeTable(f.AttributeConstraints))
	return []byte(block("{", fields, "}", "") + "\n")
}

func encode(value any) string {
	text, _ := json.Marshal(value, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true), jsontext.AllowInvalidUTF8(true)) // Nothing in a File can fail.
	return string(text)
}

func encodeList[T any](items []T) string {
	var lines []string
	for _, item := range items {
		lines = append(lines, encode(item))
	}
	return block("[", lines, "]", "  ")
}

func encodeTable(table map[string]*Constraint) string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(table)) {
		lines = append(lines, encode(key)+": "+encode(table[key]))
	}
	return block("{", lines, "}", "  ")
}

func block(open string, lines []string, closer, indent string) string {
	if len(lines) == 0 {
		return open + closer
	}
	return open + "\n  " + indent + strings.Join(lines, ",\n  "+indent) + "\n" + indent + closer
}
