package semantic_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/mutate"
	"irls/internal/workspace"
)

func errorsIn(text string) []*diag.Diagnostic {
	return slices.DeleteFunc(workspace.Open(text).Diagnostics(), func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })
}

func TestOneWrongTokenGivesOneError(t *testing.T) {
	texts, broken, single := sampleTexts(t), 0, 0
	for seed := range 4 * *series {
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		valid := texts[rng.IntN(len(texts))]
		edit := mutate.Token(rng, valid)
		text, _ := mutate.Apply(valid, edit)
		errors := errorsIn(text)
		if !slices.ContainsFunc(errors, func(d *diag.Diagnostic) bool { return d.Code == diag.SyntaxError }) {
			continue
		}
		if broken++; len(errors) == 1 {
			single++
		} else if testing.Verbose() {
			start := strings.LastIndexByte(text[:edit.Span.Start], '\n') + 1
			line, _, _ := strings.Cut(text[start:], "\n")
			t.Logf("%q became %q in %.150s\n%s\n%s", valid[edit.Span.Start:edit.Span.End], edit.Text, line, errors[0].Message, errors[1].Message)
		}
	}
	t.Logf("%d of %d gave one error", single, broken)
	if broken < *series || single*100 < broken*90 {
		t.Errorf("only %d of %d syntax slips gave exactly one error", single, broken)
	}
}

const layer = `#id = affine_map<(i) -> (i)>
func.func @layer(%x: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %one = arith.constant 1.0 : f32
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<8xf32>
  %y = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %one : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  scf.for %i = %c1 to %n step %c1 {
    %v = tensor.extract %y[%i] : tensor<8xf32>
    vector.print %v : f32
  }
  return %y : tensor<8xf32>
}
func.func @caller(%x: tensor<8xf32>, %n: index) {
  %y = call @layer(%x, %n) : (tensor<8xf32>, index) -> tensor<8xf32>
  %late = arith.addi %n, %n : index
  %empty = tensor.empty() : tensor<f32>
  %total = linalg.reduce ins(%y : tensor<8xf32>) outs(%empty : tensor<f32>) dimensions = [0]
    (%a: f32, %b: f32) {
      linalg.yield %a : f32
    }
  return
}
`

// A second slip further down shows that the first hides nothing.
func TestAMistakeStaysWhereItIs(t *testing.T) {
	for _, slip := range []struct {
		old, new string
		line     int32
	}{
		{"%in, %one :", "%in %one :", 9},
		{"%in, %one : f32", "%in,", 9},
		{"%one : f32\n    linalg", "%one : f16\n    linalg", 9},
		{"%sum = arith.addf", "sum = arith.addf", 9},
		{"%sum = arith.addf", "%sum arith.addf", 9},
		{"%sum = arith.addf", "%sum = arith.adf", 9},
		{"%one = arith", "%oen = arith", 9},
		{"%sum = arith", "%x = arith.negf %in : f32  %sum = arith", 9},
		{"%c1 = arith", "%c\"1 = arith", 4},
		{"  %c1 = arith", "z %c1 = arith", 4},
		{"  %c1 = arith", "{ %c1 = arith", 4},
		{"  %c1 = arith", "} %c1 = arith", 4},
		{"  %y = linalg", " { %y = linalg", 6},
		{"  scf.for", " } scf.for", 12},
		{"^bb0(", "bb0(", 8},
		{"  ^bb0(", " { ^bb0(", 8},
		{"  ^bb0(", "{  ^bb0(", 8},
		{"%in: f32, %out", "%in: f32,} %out", 8},
		{`["parallel"]}`, `["para"llel"]}`, 6},
		{"^bb0(%in: f32,", "^bb0(%in f32,", 8},
		{`["parallel"]}`, `["parallel]}`, 6},
		{`["parallel"]}`, `["parallel"]`, 7},
		{`iterator_types = ["parallel"]}` + "\n     ", "// ", 6},
		{"tensor<8xf32>) {\n  ^", "tensor<8xf32>)\n  ^", 7},
		{"  } -> tensor", "   -> tensor", 10},
		{"  } -> tensor", "  } tensor", 11},
		{"%n step %c1 {", "%n step %c1", 12},
		{"%n step %c1 {", "%n stpe %c1 {", 12},
		{"f32\n  }\n  return", "f32\n  return", 14},
		{"f32\n  }\n  return", "f32\n  }\n  }\n  return", 16},
		{"%y : tensor<8xf32>\n}", "%y : tensor<8xf32>", 16},
		{"@layer(%x: tensor<8xf32>,", "@layer(%x: tensor<8xf32,", 2},
		{"func.func @layer", "func.fnc @layer", 2},
		{"-> tensor<8xf32> {\n  %one", "-> tensor<8xf32>\n  %one", 2},
		{"(i) -> (i)>", "(i) -> (i>", 1},
	} {
		text := strings.Replace(strings.Replace(layer, slip.old, slip.new, 1), "%n, %n :", "%n, %m :", 1)
		document, errors := workspace.Open(text), errorsIn(text)
		if len(errors) != 2 || !strings.HasPrefix(errors[1].Message, "%m is not defined") {
			t.Errorf("%q to %q gives %v", slip.old, slip.new, errors)
		} else if line, _ := document.Text().Position(errors[0].Span.Start); line+1 != slip.line {
			t.Errorf("%q to %q is reported on line %d, want %d: %s", slip.old, slip.new, line+1, slip.line, errors[0].Message)
		}
	}
}

func TestARegionWithoutItsHeaderDoesNotFloodTheFile(t *testing.T) {
	const loop = "  scf.for %i = %n to %n step %n {\n    %twice = arith.addi %n, %n : index\n  }\n"
	text := "func.func @f(%n: index) {\n  //" + strings.Repeat(loop, 50) + "  return\n}\n"
	errors := errorsIn(text)
	if len(errors) != 4 || errors[0].Code != diag.SyntaxError || !strings.Contains(errors[3].Related[1].Message, "also defined") {
		t.Errorf("want the stray brace and three redefinitions, have %v", errors)
	}
}

func TestAnErrorDoesNotFoldIntoAnExpectedOne(t *testing.T) {
	for _, faulty := range []string{"  %n = arith.constant 0 : index", "  func.call @absent() : () -> ()"} {
		text := "func.func @f(%n: index) {\n" + strings.Repeat(faulty+" // expected-error {{}}\n", 3) + faulty + "\n  return\n}\n"
		if errors := errorsIn(text); len(errors) != 1 {
			t.Errorf("want one error, have %v in\n%s", errors, text)
		}
	}
}

func TestWhatFollowsFromAnExpectedErrorIsNoError(t *testing.T) {
	const text = "// expected-error @+1 {{}}\nmap = affine_map<(d0) -> (d0)>\nfunc.func private @f() attributes {a = #map}\n"
	if errors := errorsIn(text); len(errors) != 0 {
		t.Errorf("have %v", errors)
	}
}
