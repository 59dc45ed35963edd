package main

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"irls/internal/diag"
	"irls/internal/source"
)

var severityColors = map[diag.Severity]color.Attribute{
	diag.Error: color.FgRed, diag.Warning: color.FgYellow, diag.Information: color.FgBlue, diag.Hint: color.FgBlue,
}

func (p printer) paint(hue color.Attribute, text string) string {
	if !p.terminal {
		return text
	}
	return color.New(hue, color.Bold).Sprint(text)
}

func (p printer) printText(d *diag.Diagnostic) {
	p.excerpt(d.Span, severityColors[d.Severity], d.Severity.String(), d.Message+" ["+string(d.Code)+"]")
	for _, related := range d.Related {
		p.excerpt(related.Span, color.FgCyan, "note", related.Message)
	}
	for _, fix := range d.Fixes {
		fmt.Fprintf(p.out, "      %s %s\n", p.paint(color.FgGreen, "fix:"), printable(fix.Title))
	}
}

// excerpt writes a message, and below it the first line of a span with the span underlined.
func (p printer) excerpt(span source.Span, hue color.Attribute, label, message string) {
	line, column := p.position(span.Start)
	fmt.Fprintf(p.out, "%s:%d:%d: %s %s\n", printable(p.file), line, column, p.paint(hue, label+":"), printable(message))
	if span == (source.Span{}) { // It is about the whole file, which may be no text.
		return
	}
	const context = 72 // bytes shown before the span, of it and after it
	whole := p.text.Line(int32(line - 1))
	start := min(span.Start, whole.End)
	end := max(start, min(span.End, whole.End, start+context))
	from, to := max(whole.Start, start-context), min(whole.End, end+context)
	show := func(start, end int32) string {
		return printable(strings.ToValidUTF8(p.text.Slice(source.Span{Start: start, End: end}), "?"))
	}
	before, marked, after := show(from, start), show(start, end), show(end, to)
	if from > whole.Start {
		before = "..." + before
	}
	if to < whole.End {
		after += "..."
	}
	underline := "^" + strings.Repeat("~", max(0, runewidth.StringWidth(marked)-1))
	fmt.Fprintf(p.out, "%5d | %s%s%s\n      | %*s%s\n", line, before, marked, after, runewidth.StringWidth(before), "", p.paint(hue, underline))
}

// printable keeps a file's control characters from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(text, "\t", "    "))
}
