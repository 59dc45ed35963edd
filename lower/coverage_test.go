package lower_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/kir"
	"irls/lower"
)

// nodeForms are the nodes that share a Go type with others, and the flags that make a node another.
var nodeForms = strings.Fields(`Allocate.local Allocate.shared Allocate.global Allocate.zeroed Allocate.alias For.unroll For.rolled
	GridReduction.plain GridReduction.grouped GridReduction.welford GridReduction.groupedwelford
	BlockReduction.plain BlockReduction.grouped BlockReduction.welford BlockReduction.groupedwelford rand_uniform rand_normal`)

// declaredFeatures reads package kir for its statements and its kinds, so that a new one is demanded at once.
func declaredFeatures(t *testing.T) []string {
	features := slices.Clone(nodeForms)
	paths, _ := filepath.Glob("../internal/kir/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.FuncDecl:
				if n.Name.Name == "Parts" {
					features = append(features, fmt.Sprint(n.Recv.List[0].Type.(*ast.StarExpr).X))
				}
			case *ast.ValueSpec:
				kind := fmt.Sprint(n.Type)
				if len(n.Values) == 1 && slices.Contains([]string{"PredicateKind", "LoopStage", "SwizzleKind", "Hazard", "Family"}, kind) {
					value, _ := strconv.Unquote(n.Values[0].(*ast.BasicLit).Value)
					features = append(features, kind+"."+value)
				}
			}
		}
	}
	return features
}

func featuresOf(stmt kir.Stmt) []string {
	node := reflect.TypeOf(stmt).Elem().Name()
	features := []string{node}
	note := func(holds bool, parts ...any) {
		if holds {
			features = append(features, fmt.Sprint(parts...))
		}
	}
	switch s := stmt.(type) {
	case *kir.Allocate:
		note(true, "Allocate.", s.Buffer.Space.String())
		note(s.Zeroed, "Allocate.zeroed")
		note(s.Alias != nil, "Allocate.alias")
	case *kir.For:
		note(s.Unroll, "For.unroll")
		note(s.Rolled, "For.rolled")
	case *kir.Swizzle:
		note(true, "SwizzleKind.", s.Kind)
	case *kir.BlockSync:
		note(true, "Hazard.", s.Hazard)
	case interface {
		IsGrouped() bool
		IsWelford() bool
	}:
		note(!s.IsGrouped() && !s.IsWelford(), node, ".plain")
		note(s.IsGrouped() && !s.IsWelford(), node, ".grouped")
		note(!s.IsGrouped() && s.IsWelford(), node, ".welford")
		note(s.IsGrouped() && s.IsWelford(), node, ".groupedwelford")
	}
	stmt.Parts().Inspect(func(e kir.Expr) {
		if a, ok := e.(*kir.Apply); ok {
			note(a.Op.IsRandom(), a.Op)
		}
	})
	return features
}

// A marker puts a print where each feature takes effect, and notes which it has met.
type marker map[string]bool

func (m marker) mark(scope *kir.Scope, at kir.Origin, features ...string) {
	for _, feature := range features {
		scope.Add(&kir.Print{Origin: at, Text: "@@" + feature})
		m[feature] = true
	}
}

// block marks each statement, and the scope itself with some features.
func (m marker) block(scope *kir.Scope, own ...string) {
	var marked kir.Scope
	for i, stmt := range *scope {
		if i == 0 {
			m.mark(&marked, *stmt.From(), own...)
		}
		m.mark(&marked, *stmt.From(), featuresOf(stmt)...)
		switch s := stmt.(type) {
		case *kir.For:
			m.block(&s.Body, "LoopStage."+string(s.Stage))
		case *kir.If:
			m.block(&s.Then, "PredicateKind."+string(s.Kind))
			m.block(&s.Else, "PredicateKind."+string(s.Otherwise))
		default:
			for _, inner := range kir.Inner(stmt) {
				m.block(inner)
			}
		}
		marked.Add(stmt)
	}
	*scope = marked
}

var markInCUDA = regexp.MustCompile(`printf\("@@([^"]*)"\);`)

func TestEveryNodeComesFromMLIRAndRuns(t *testing.T) {
	t.Parallel()
	wanted := map[string]bool{}
	for _, feature := range declaredFeatures(t) {
		wanted[feature] = true
	}
	type program struct {
		text, companion string
		module          *kir.Module
		marks           marker
	}
	var programs []program
	for _, path := range append(programPaths(t), tirPrograms(t)...) {
		p := program{text: read(t, path), companion: companion(path), marks: marker{}}
		p.module = lowered(t, p.text, lower.Options{Arch: archOf(p.text)})
		for _, f := range p.module.Funcs {
			for _, k := range f.Kernels() {
				p.marks.block(&k.Body, "Family."+string(k.Family))
			}
			p.marks.block(&f.Body)
		}
		programs = append(programs, p)
	}
	promise := func(p program) int {
		return len(slices.DeleteFunc(slices.Collect(maps.Keys(p.marks)), func(feature string) bool { return !wanted[feature] }))
	}
	for len(programs) > 0 { // The most promising first, so that few have to run.
		slices.SortStableFunc(programs, func(a, b program) int { return promise(b) - promise(a) })
		p := programs[0]
		if programs = programs[1:]; promise(p) == 0 {
			break
		}
		cuda := markInCUDA.ReplaceAllStringFunc(cudagen.Source(p.module, cudagen.Options{}).Text, func(mark string) string {
			if feature := markInCUDA.FindStringSubmatch(mark)[1]; wanted[feature] {
				return `{ static bool ran; if (!ran) ran = fputs("` + feature + `\n", stderr) >= 0; }`
			}
			return ""
		})
		for feature := range strings.Lines(prints(t, cuda+p.companion, expected(t, p.text), tolerance)) {
			delete(wanted, strings.TrimSpace(feature))
		}
	}
	if len(wanted) > 0 {
		t.Errorf("no program in testdata or examples runs %s", slices.Sorted(maps.Keys(wanted)))
	}
}

func TestHoverOnAMatmulShowsItsPipeline(t *testing.T) {
	kernel, _ := hover(t, `func.func @f(%a: tensor<4096x4096xf16>, %c: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %y = linalg.matmul ins(%a, %a : tensor<4096x4096xf16>, tensor<4096x4096xf16>) outs(%c : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %y : tensor<4096x4096xf32>
}`, "%y =")
	for want := range strings.FieldsSeq("prolog main cp.async.commit cp.async.wait ldmatrix mma.m16n8k16 sync.raw sync.war alias zshape xor scatter") {
		if !strings.Contains(kernel, want) || strings.Count(kernel, "\n") > 40 {
			t.Fatalf("want %s, in at most 40 lines:\n%s", want, kernel)
		}
	}
}
