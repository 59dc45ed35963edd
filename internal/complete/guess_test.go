package complete_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"irls/internal/complete"
	"irls/internal/cursor"
	"irls/internal/source"
	"irls/internal/workspace"
)

var (
	files = flag.String("files", "../../examples/*.mlir", "the valid files in which to guess tokens")
	cuts  = flag.Int("cuts", 50, "the most places to try in each")
)

func readFiles(t *testing.T) (texts []string) {
	names, _ := filepath.Glob(*files)
	if len(names) == 0 {
		t.Fatal("no file matches", *files)
	}
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(content))
	}
	return texts
}

// guessable returns the words of a text that could be known beforehand: no new names, nothing
// inside a type or a map, and no "loc", which waits for its first letter.
func guessable(text string) (tokens []cursor.Token) {
	document := workspace.Open(text)
	angles, previous := 0, ""
	for l := cursor.NewLexer(document.Text(), source.Span{End: int32(len(text))}); l.Kind != cursor.EOF; l.Next() {
		op, _ := document.At(l.Start)
		known := l.Kind == cursor.Ident && !l.Is("loc") || (l.Kind == cursor.Label || l.Kind == cursor.Hash || l.Kind == cursor.Bang) && !l.LineStart && !strings.HasPrefix(previous, "%")
		for i := 0; op != nil && i < len(op.Operands); i++ {
			known = known || !op.Untyped && op.Locate(op.Operands[i].Span).Start == l.Start
		}
		if known = known || l.Kind == cursor.Symbol && op != nil && op.Symbol() == ""; known && angles == 0 {
			tokens = append(tokens, l.Token)
		}
		if l.Is("<") {
			angles++
		} else if l.Is(">") && angles > 0 {
			angles--
		}
		previous = l.Text
	}
	return tokens
}

// TestTheTrueWordIsOffered cuts a line off before a word, and asks for it with none of it typed.
func TestTheTrueWordIsOffered(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tried, offered, first, inferred, confirmed float64
	for _, text := range readFiles(t) {
		tokens := guessable(text)
		for _, i := range random.Perm(len(tokens))[:min(len(tokens), *cuts)] {
			token := tokens[i]
			line, rest, _ := strings.Cut(text[token.Start:], "\n")
			if strings.Count(line, "{") > strings.Count(line, "}") {
				rest = "{\n" + rest // An editor closes a brace as it is typed, so a file's braces pair up.
			}
			list, err := workspace.Open(text[:token.Start] + "\n" + rest).Complete(token.Start)
			if err != nil {
				t.Fatalf("%v, at the end of:\n%s", err, text[:token.Start])
			}
			position := slices.IndexFunc(list.Items, func(item complete.Item) bool {
				return len(item.Label) >= len(token.Text) && strings.HasPrefix(line, item.Label) && (len(item.Label) == len(token.Text) || strings.ContainsRune(" ,<(#:", rune(item.Label[len(token.Text)])))
			})
			tried++
			if position >= 0 || list.Incomplete && isOfferedOnceBegun(text[:token.Start], token.Text, rest) {
				offered++
			} else {
				t.Logf("not offered: %s|%s", text[strings.LastIndex(text[:token.Start], "\n")+1:token.Start], token.Text)
			}
			if position == 0 {
				first++
			}
			if len(list.Items) > 0 && list.Items[0].Inferred {
				if inferred++; position >= 0 && list.Items[position].Inferred {
					confirmed++
				} else {
					t.Logf("inferred %s: %s|%s", list.Items[0].Label, text[strings.LastIndex(text[:token.Start], "\n")+1:token.Start], line)
				}
			}
		}
	}
	t.Logf("of %.0f words, %.1f%% are offered and %.1f%% first; of %.0f inferences, %.1f%% are spelled as in the file",
		tried, 100*offered/tried, 100*first/tried, inferred, 100*confirmed/inferred)
	if offered < 0.95*tried || first < 0.5*tried {
		t.Error("want 95% offered, and 50% first")
	}
}

// isOfferedOnceBegun types three characters, as one would where a list is incomplete.
func isOfferedOnceBegun(before, word, after string) bool {
	before += word[:min(len(word), 3)]
	list, _ := workspace.Open(before + "\n" + after).Complete(int32(len(before)))
	return slices.ContainsFunc(list.Items, func(item complete.Item) bool { return item.Label == word })
}

func TestNoPlaceMeetsABug(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, text := range readFiles(t) {
		for range *cuts {
			offset := random.IntN(len(text) + 1)
			for _, text := range [...]string{text, text[:offset], text[:offset] + text[offset+random.IntN(min(40, len(text)-offset)+1):]} {
				requireNoBug(t, workspace.Open(text), text, offset)
			}
		}
	}
}

func requireNoBug(t *testing.T, document *workspace.Document, text string, offset int) {
	t.Helper()
	list, err := document.Complete(int32(offset))
	if err == nil {
		_, err = document.Signatures(int32(offset))
	}
	if bug, ok := errors.AsType[*workspace.Bug](err); ok {
		t.Fatalf("%v in:\n%s|%s\n%s", bug, text[:offset], text[offset:], bug.Stack)
	}
	if len(list.Items) > 0 && (int(list.Span.Start) > offset || int(list.Span.End) < offset || strings.Contains(text[list.Span.Start:list.Span.End], "\n")) {
		t.Fatalf("the items replace %v in:\n%s|%s", list.Span, text[:offset], text[offset:])
	}
}
