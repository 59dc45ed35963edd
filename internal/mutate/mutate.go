// Package mutate makes random edits of MLIR text, of the kinds that people make. It is for tests.
package mutate

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"irls/internal/source"
)

// Any returns a random edit of any kind.
func Any(rng *rand.Rand, text string) source.Edit {
	return [...]func(*rand.Rand, string) source.Edit{Stray, Stray, Delete, Swap, Swap, Swap, Line, Paste}[rng.IntN(8)](rng, text)
}

var strays = []string{
	"{", "}", "{", "}", "(", ")", "[", "]", "<", ">", "\"", "%", "^", "#", "!", "@", ":", ",", "=", "-", ".", "x", "0", "?",
	" ", "  ", "\n", "\r\n", "\t", "//", "é", "\xff", "->", "\n// -----\n", "\n^bb1:\n", "%0 = ", "my.op ", "loc(", "{-#",
}

// Stray inserts a character or two.
func Stray(rng *rand.Rand, text string) source.Edit {
	at := rng.IntN(len(text) + 1)
	return replace(at, at, strays[rng.IntN(len(strays))])
}

var brace = regexp.MustCompile(`[{}]`)

// Delete removes a brace, or a few characters.
func Delete(rng *rand.Rand, text string) source.Edit {
	if braces := brace.FindAllStringIndex(text, -1); len(braces) > 0 && rng.IntN(3) == 0 {
		at := braces[rng.IntN(len(braces))]
		return replace(at[0], at[1], "")
	}
	at := rng.IntN(len(text) + 1)
	return replace(at, min(len(text), at+1+rng.IntN(3)), "")
}

var tokenClasses = []*regexp.Regexp{
	regexp.MustCompile(`%[\w.$-]+`),
	regexp.MustCompile(`%[\w.$-]+`),
	regexp.MustCompile(`\b\d+(\.\d+)?`),
	regexp.MustCompile(`\b(index|[if]\d+|(tensor|memref|vector)<[^<>]*>)`),
	regexp.MustCompile(`\b[a-z]+\.[a-z_.]+`),
	regexp.MustCompile(`[@^]\w+`),
	regexp.MustCompile(`[#!]\w+`),
}

// Swap replaces a value, number, type, op name, symbol, label or alias by another of its
// class from the same text, so that the result usually still parses.
func Swap(rng *rand.Rand, text string) source.Edit {
	found := tokenClasses[rng.IntN(len(tokenClasses))].FindAllStringIndex(text, -1)
	if len(found) == 0 {
		return Stray(rng, text)
	}
	old, other := found[rng.IntN(len(found))], found[rng.IntN(len(found))]
	return replace(old[0], old[1], text[other[0]:other[1]])
}

// Line removes a line, or puts a copy of one before another.
func Line(rng *rand.Rand, text string) source.Edit {
	start, end := randomLine(rng, text)
	if rng.IntN(2) == 0 {
		return replace(start, end, "")
	}
	at, _ := randomLine(rng, text)
	return replace(at, at, text[start:end])
}

// Paste replaces one stretch of the text by another.
func Paste(rng *rand.Rand, text string) source.Edit {
	stretch := func() (int, int) {
		start := rng.IntN(len(text) + 1)
		return start, min(len(text), start+rng.IntN(200))
	}
	from, to := stretch()
	start, end := stretch()
	return replace(start, end, text[from:to])
}

func randomLine(rng *rand.Rand, text string) (start, end int) {
	at := rng.IntN(len(text) + 1)
	rest, _, found := strings.Cut(text[at:], "\n")
	if end = at + len(rest); found {
		end++
	}
	return strings.LastIndexByte(text[:at], '\n') + 1, end
}

func replace(start, end int, text string) source.Edit {
	return source.Edit{Span: source.Span{Start: int32(start), End: int32(end)}, Text: text}
}

// Apply returns the text after an edit, and the edit that takes it back.
func Apply(text string, edit source.Edit) (after string, undo source.Edit) {
	start, end := int(edit.Span.Start), int(edit.Span.End)
	return text[:start] + edit.Text + text[end:], replace(start, start+len(edit.Text), text[start:end])
}

var (
	token      = regexp.MustCompile(`//.*|"[^"\n]*"|->|[%^#!@]?[\w.$]+|\S`)
	wrongWords = []string{"", "", "", ",", ":", "(", ")", "[", "]", "{", "}", "<", ">", "=", "->", "x", "7", "%"}
)

// Token removes one token outside the comments, doubles it, or puts a wrong one in its place.
func Token(rng *rand.Rand, text string) source.Edit {
	found := slices.DeleteFunc(token.FindAllStringIndex(text, -1), func(at []int) bool { return strings.HasPrefix(text[at[0]:], "//") })
	at := found[rng.IntN(len(found))]
	if old := text[at[0]:at[1]]; rng.IntN(8) == 0 {
		return replace(at[0], at[1], old+" "+old)
	}
	return replace(at[0], at[1], wrongWords[rng.IntN(len(wrongWords))])
}
