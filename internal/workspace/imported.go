package workspace

import (
	"regexp"
	"strings"

	"irls/internal/cursor"
	"irls/internal/dialect"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/semantic"
)

// NewDialectFinder returns what finds the language of each source file: in some folders, or if there are none, from the file's own upwards.
func NewDialectFinder(folders []string) *dialect.Finder {
	return &dialect.Finder{Core: semantic.Core(), Folders: folders}
}

// Language returns the one that the document is checked in.
func (d *Document) Language() *opdef.Language { return d.language }

// SourceAt returns where the imported op, type or attribute whose name is at an offset was declared; nil if there is none.
func (d *Document) SourceAt(offset int32) *opdef.Source {
	op, _ := d.At(offset)
	if op == nil {
		return nil
	}
	if op.Kind == ir.OpStmt && op.Locate(op.NameSpan).Contains(offset) {
		return d.language.SourceOf(op.Name)
	}
	name, _ := d.entityAt(op, offset)
	return d.language.SourceOf(name)
}

// entityAt returns the "!type" or "#attribute" whose name is at an offset of an op, or "".
func (d *Document) entityAt(op *ir.Op, offset int32) (string, source.Span) {
	if d.language == semantic.Core() { // A line may hold megabytes of weights.
		return "", source.Span{}
	}
	line := d.text.WholeLines(source.Span{Start: offset, End: offset})
	lexer := cursor.NewLexer(d.text, source.Span{Start: max(line.Start, op.Offset()), End: line.End})
	for lexer.Kind != cursor.EOF && lexer.End() <= offset {
		lexer.Next()
	}
	if lexer.Start > offset || lexer.Kind != cursor.Bang && lexer.Kind != cursor.Hash {
		return "", source.Span{}
	}
	name, span := lexer.Text, source.Span{Start: lexer.Start, End: lexer.End()}
	if lexer.Next(); !strings.Contains(name, ".") && lexer.Is("<") { // #dialect<name ...>
		lexer.Next()
		name += "." + lexer.Text
	}
	return name, span
}

func (d *Document) describeImported(op *ir.Op, offset int32) *Description {
	name, span := d.entityAt(op, offset)
	if declared := d.language.SourceOf(name); declared != nil {
		return &Description{span, append([]Paragraph{{"mlir", name}}, documentation(declared)...)}
	}
	return nil
}

func describeImportedOp(description *Description, op *ir.Op, declared *opdef.Source) *Description {
	description.Paragraphs = append(description.Paragraphs, documentation(declared)...)
	if op.Def == nil {
		description.add("", "Only this op's C++ can read all of this form, so irls takes the rest of it on trust.")
	}
	return description.add("", "No kernel: an op of an imported dialect cannot be exported.")
}

// startsParagraph matches the lines of Markdown that do not continue the one before.
var startsParagraph = regexp.MustCompile(`^([-*+] |\d+[.)] |#+ )`)

// documentation cuts an author's Markdown into prose and code, which are then shown as text.
func documentation(declared *opdef.Source) (paragraphs []Paragraph) {
	var lines []string
	language, fenced := "", false
	start := func(next string) {
		if text := strings.Join(lines, "\n"); strings.TrimSpace(text) != "" {
			paragraphs = append(paragraphs, Paragraph{language, text})
		}
		lines, language = nil, next
	}
	for line := range strings.SplitSeq(declared.Summary+"\n\n"+declared.Description, "\n") {
		switch trimmed := strings.TrimSpace(line); {
		case strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1:
			if fenced = !fenced; !fenced {
				start("")
			} else if trimmed == "```mlir" {
				start("mlir")
			} else {
				start("text")
			}
		case fenced:
			lines = append(lines, line)
		case strings.HasPrefix(trimmed, "|"): // a table
			if language == "" {
				start("text")
			}
			lines = append(lines, trimmed)
		case trimmed == "":
			start("")
		default:
			if language != "" || startsParagraph.MatchString(trimmed) {
				start("")
			}
			lines = append(lines, trimmed)
		}
	}
	start("")
	return paragraphs
}
