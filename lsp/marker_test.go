package lsp

import (
	"fmt"
	"go/ast"
	"go/parser"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

// markerChecks holds the check of each kind of marker. A feature's test file adds its own in an init function.
var markerChecks = map[string]func(*marker){
	"loc":  func(*marker) {}, // loc(name, place) names a place for the other markers of the file.
	"diag": checkDiagnostic,  // diag(place, "code", "part of the message"...)
}

// TestMarkers opens each file under testdata in a server, and runs the checks that its comments ask for:
//
//	%y = math.exp %x : f32 //@loc(y, "%y"), hover("%x", "f32")
//
// An argument is a Go string, a number or a name. A place is the name of a loc, or a string, which stands for its
// first occurrence on the marker's line. A bar in it narrows the place to a cursor, and two to the text between them.
func TestMarkers(t *testing.T) {
	err := fs.WalkDir(os.DirFS("testdata"), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".mlir" {
			return err
		}
		content, err := os.ReadFile(path.Join("testdata", name))
		for _, encoding := range []string{"utf-8", "utf-16"} {
			t.Run(name+"/"+encoding, func(t *testing.T) { runMarkers(t, name, string(content), encoding) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// markedFile is a file that is open in a server of its own.
type markedFile struct {
	*editor
	clientText
	name     string
	locs     map[string]protocol.Range
	unmarked published
}

// A marker is one call in a comment.
type marker struct {
	*markedFile
	kind string
	args []ast.Expr
	line int    // from 0
	code string // of its line, up to the comment
}

func runMarkers(t *testing.T, name, content, encoding string) {
	f := &markedFile{
		editor:     start(t, fmt.Sprintf(everyCapability, encoding), content),
		clientText: clientText{content, encoding == "utf-8"}, name: name, locs: map[string]protocol.Range{},
	}
	f.unmarked = f.diagnostics()
	markers := f.markers()
	for _, m := range markers {
		if m.kind == "loc" {
			if _, taken := f.locs[m.text(0)]; taken {
				m.fatalf("the name %s is taken", m.text(0))
			}
			f.locs[m.text(0)] = m.place(1)
		}
	}
	for _, m := range markers {
		markerChecks[m.kind](m)
	}
	for _, d := range f.unmarked.Diagnostics {
		t.Errorf("%s:%d: no marker for diag(%q, %q): %s", name, d.Range.Start.Line+1, f.slice(d.Range), d.Code, d.Message)
	}
}

func (f *markedFile) markers() (markers []*marker) {
	for i, line := range strings.Split(f.content, "\n") {
		code, calls, found := strings.Cut(line, "//@")
		if !found {
			continue
		}
		list, err := parser.ParseExpr("list(" + strings.TrimSpace(calls) + ")")
		if err != nil {
			f.t.Fatalf("%s:%d: %v", f.name, i+1, err)
		}
		for _, element := range list.(*ast.CallExpr).Args {
			call, ok := element.(*ast.CallExpr)
			if !ok || markerChecks[fmt.Sprint(call.Fun)] == nil {
				f.t.Fatalf("%s:%d: a marker of no known kind", f.name, i+1)
			}
			markers = append(markers, &marker{f, fmt.Sprint(call.Fun), call.Args, i, code})
		}
	}
	return markers
}

func (m *marker) errorf(format string, args ...any) {
	m.t.Helper()
	m.t.Errorf("%s:%d: %s: %s", m.name, m.line+1, m.kind, fmt.Sprintf(format, args...))
}

func (m *marker) fatalf(format string, args ...any) {
	m.t.Helper()
	m.errorf(format, args...)
	m.t.FailNow()
}

// text returns an argument: a string's value, or a name or number as it is spelled.
func (m *marker) text(i int) string {
	if i >= len(m.args) {
		m.fatalf("needs an argument %d", i+1)
	}
	literal, ok := m.args[i].(*ast.BasicLit)
	if !ok {
		return fmt.Sprint(m.args[i])
	}
	if value, err := strconv.Unquote(literal.Value); err == nil {
		return value
	}
	return literal.Value
}

// texts returns the arguments from one on.
func (m *marker) texts(from int) (texts []string) {
	for i := from; i < len(m.args); i++ {
		texts = append(texts, m.text(i))
	}
	return texts
}

// place returns the range that an argument stands for.
func (m *marker) place(i int) protocol.Range {
	text := m.text(i)
	if _, isName := m.args[i].(*ast.Ident); isName {
		named, ok := m.locs[text]
		if !ok {
			m.fatalf("no loc is named %s", text)
		}
		return named
	}
	plain := strings.Replace(text, "|", "", 2)
	at := strings.Index(m.code, plain)
	if at < 0 {
		m.fatalf("%q is not on this line", plain)
	}
	from, to := 0, len(plain)
	if before, rest, found := strings.Cut(text, "|"); found {
		from = len(before)
		to = from + max(0, strings.Index(rest, "|"))
	}
	return span(uint32(m.line), m.width(m.code[:at+from]), uint32(m.line), m.width(m.code[:at+to]))
}

// places returns the ranges of the arguments from one on.
func (m *marker) places(from int) (places []protocol.Range) {
	for i := from; i < len(m.args); i++ {
		places = append(places, m.place(i))
	}
	return places
}

// params returns the parameters of a request about the start of the marker's first argument.
func (m *marker) params() object {
	return object{"textDocument": m.document(), "position": m.place(0).Start}
}

func checkDiagnostic(m *marker) {
	all := m.unmarked.Diagnostics
	for i, d := range all {
		lacks := func(part string) bool { return !strings.Contains(d.Message, part) }
		// One that spans lines is marked by where it starts.
		placed := d.Range == m.place(0) || d.Range.Start == m.place(0).Start && d.Range.End.Line > d.Range.Start.Line
		if placed && d.Code == m.text(1) && !slices.ContainsFunc(m.texts(2), lacks) {
			m.unmarked.Diagnostics = slices.Delete(all, i, i+1)
			return
		}
	}
	m.errorf("there is no %s at %v", m.text(1), m.place(0))
}
