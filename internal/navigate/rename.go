package navigate

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"irls/internal/cursor"
	"irls/internal/source"
)

// ErrRefused is in the error for a rename that would be illegal or could change the file's meaning.
var ErrRefused = errors.New("cannot rename")

// CheckRename refuses an entity that could not be renamed, whatever the new name.
func (n *Name) CheckRename(ctx context.Context) error {
	_, err := n.renaming(ctx)
	return err
}

// Rename returns the edits, in the order of the text, that give the entity another name. The sigil may be left out.
func (n *Name) Rename(ctx context.Context, given string) ([]source.Edit, error) {
	token, name, err := n.newName(given)
	if err != nil {
		return nil, err
	}
	r, err := n.renaming(ctx)
	if err != nil {
		return nil, err
	}
	if name != n.Entity.Name {
		if err := r.checkFree(ctx, name); err != nil {
			return nil, err
		}
	}
	edits := make([]source.Edit, len(r.mentions))
	for i, m := range r.mentions {
		edits[i] = source.Edit{Span: m.span, Text: r.respell(m.span, token)}
	}
	return edits, nil
}

func (e Entity) refuse(format string, args ...any) error {
	return fmt.Errorf("%w %s: %s", ErrRefused, e.Name, fmt.Sprintf(format, args...))
}

// newName returns the token for what the user has typed, and its name as in [Entity].
func (n *Name) newName(given string) (token, name string, err error) {
	entity := n.Entity
	token = entity.Name[:1] + strings.TrimPrefix(given, entity.Name[:1])
	if entity.Kind == Symbol {
		if isToken(token) && !strings.ContainsFunc(token, unicode.IsControl) {
			if name, ok := symbolName(token); ok && name != "" {
				return token, "@" + name, nil
			}
		}
		return "", "", entity.refuse("%q is not a legal name: it must be a letter or _ followed by letters, digits and _$. or else be in double quotes", given)
	}
	if !isToken(token) {
		return "", "", entity.refuse("%q is not a legal name: it must be all digits, or start with no digit and hold only letters, digits and _$.-", given)
	}
	if entity.Kind == Alias && strings.Contains(token, ".") {
		return "", "", entity.refuse("the name of an alias cannot hold a dot, which marks a dialect's own")
	}
	return token, token, nil
}

func isToken(text string) bool {
	l := cursor.NewLexer(source.NewText(text), source.Span{End: int32(len(text))})
	return l.Text == text && l.Kind != cursor.Bad
}

// respell returns the text that puts a token in the place of a mention.
func (r *resolver) respell(old source.Span, token string) string {
	if r.text.Slice(old)[0] == '"' {
		if token = token[1:]; token[0] != '"' {
			return `"` + token + `"`
		}
		return token
	}
	if old.End < r.text.Len() && isToken(token+r.text.Slice(source.Span{Start: old.End, End: old.End + 1})) {
		return token + " " // [%0-1] must not become [%i-1].
	}
	return token
}
