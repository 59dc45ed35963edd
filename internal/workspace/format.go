package workspace

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"irls/internal/diag"
	"irls/internal/opdef"
	"irls/internal/placed"
	"irls/internal/source"
	"irls/syntax"
)

// Parsed returns the statements, or nil if the text is refused. They are immutable, so the
// caller may go on reading them while the document is edited.
func (d *Document) Parsed() *syntax.File { return d.file }

// Formatted is a file with its indentation and spacing fixed.
type Formatted struct {
	Content  string // in the encoding that it came in
	Original *source.Text
	// Problems say why the file, or some statement of the Original, was left as it was.
	Problems []*diag.Diagnostic
}

// Format formats the bytes of a file. It only parses, so a wrong type or name is no obstacle.
func Format(ctx context.Context, content string, language *opdef.Language) (result Formatted) {
	refuse := func(why *diag.Diagnostic) Formatted {
		return Formatted{content, source.NewText(""), []*diag.Diagnostic{why}}
	}
	defer func() {
		if cause := recover(); cause != nil {
			result = refuse(newBug(cause).Diagnostic())
		}
	}()
	codec := encodingOf(content)
	text, err := decode(codec, content)
	if err != nil {
		return refuse(diag.New(diag.NotText, source.Span{}, "%v", err))
	} else if max(len(content), len(text)) > source.MaxSize {
		return refuse(TooLarge())
	}
	original := source.NewText(text)
	if refusal := notText(original); refusal != nil {
		return refuse(refusal)
	}
	file := syntax.Parse(original, language)
	if text, err = file.Formatted(ctx); err == nil {
		text, err = codec.NewEncoder().String(text)
	}
	if err != nil {
		return refuse(newBug(err).Diagnostic())
	}
	return Formatted{text, original, syntaxErrors(file)}
}

// encodingOf returns an encoding that treats a byte order mark as any other character.
func encodingOf(content string) encoding.Encoding {
	switch {
	case strings.HasPrefix(content, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(content, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// decode fails where encoding the text again would lose something.
func decode(codec encoding.Encoding, content string) (string, error) {
	text, decodeErr := codec.NewDecoder().String(content)
	again, encodeErr := codec.NewEncoder().String(text)
	if errors.Join(decodeErr, encodeErr) != nil || again != content {
		return "", errors.New("this is not valid UTF-16; save it as UTF-8")
	}
	return text, nil
}

// syntaxErrors returns the first few mistakes that the parser found.
func syntaxErrors(file *syntax.File) (found []*diag.Diagnostic) {
	const most = 10
	var visit func(placed.Region)
	visit = func(r placed.Region) {
		for s := range r.From(0) {
			for _, d := range s.Findings {
				if d.Severity == diag.Error && len(found) < most {
					found = append(found, diag.New(d.Code, d.Span.Shift(s.Start), "%s", d.Message))
				}
			}
			for _, inner := range s.Regions() {
				visit(inner)
			}
		}
	}
	for _, part := range file.Parts {
		visit(placed.Top(part.Root, part.Span))
	}
	slices.SortStableFunc(found, func(a, b *diag.Diagnostic) int { return int(a.Span.Start - b.Span.Start) })
	return found
}
