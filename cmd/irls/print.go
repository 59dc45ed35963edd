package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"irls/internal/diag"
	"irls/internal/source"
)

// printer writes the diagnostics of one file.
type printer struct {
	out      *bytes.Buffer
	file     string
	text     *source.Text
	terminal bool
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p printer) print(format string, diagnostics []*diag.Diagnostic) {
	print := map[string]func(*diag.Diagnostic){"text": p.printText, "json": p.printJSON, "github": p.printGitHub}[format]
	for _, d := range diagnostics {
		print(d)
	}
}

// position returns a line and a column in characters, both from 1.
func (p printer) position(offset int32) (line, column int) {
	row, bytes := p.text.Position(offset)
	return int(row) + 1, utf8.RuneCountInString(p.text.Slice(source.Span{Start: offset - bytes, End: offset})) + 1
}

type jsonDiagnostic struct {
	File      string        `json:"file"`
	Line      int           `json:"line"`
	Column    int           `json:"column"`
	EndLine   int           `json:"end_line"`
	EndColumn int           `json:"end_column"`
	Severity  string        `json:"severity"`
	Code      diag.Code     `json:"code"`
	Message   string        `json:"message"`
	Related   []jsonRelated `json:"related"`
}

type jsonRelated struct {
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

func (p printer) printJSON(d *diag.Diagnostic) {
	record := jsonDiagnostic{File: p.file, Severity: d.Severity.String(), Code: d.Code, Message: d.Message, Related: []jsonRelated{}}
	record.Line, record.Column = p.position(d.Span.Start)
	record.EndLine, record.EndColumn = p.position(d.Span.End)
	for _, related := range d.Related {
		line, column := p.position(related.Span.Start)
		record.Related = append(record.Related, jsonRelated{line, column, related.Message})
	}
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(record) // Plain values into memory cannot fail.
}

var (
	gitHubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	gitHubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	gitHubLevels   = map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Information: "notice", diag.Hint: "notice"}
)

// printGitHub writes a workflow command, which GitHub Actions shows as an annotation.
func (p printer) printGitHub(d *diag.Diagnostic) {
	line, column := p.position(d.Span.Start)
	endLine, endColumn := p.position(d.Span.End)
	fmt.Fprintf(p.out, "::%s file=%s,line=%d,col=%d,endLine=%d,endColumn=%d,title=%s::%s\n", gitHubLevels[d.Severity],
		gitHubProperty.Replace(p.file), line, column, endLine, endColumn, d.Code, gitHubMessage.Replace(d.Message))
}
