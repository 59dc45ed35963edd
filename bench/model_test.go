// Package bench_test measures irls beside its peers. Its one test builds what gpu/run.py times.
package bench_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"irls/internal/source"
)

var (
	modelPath = flag.String("model", "", "a file with one large function, as mlir-opt prints it (default: a generated one)")
	copies    = flag.Int("copies", 10, "how often to repeat the function's body; the file of small functions grows alike")
)

const generatedLayer = `    %e# = tensor.empty() : tensor<1x1536xf32>
    %m# = linalg.matmul ins(%arg0, %arg1 : tensor<1x1536xf32>, tensor<1536x1536xf32>) outs(%e# : tensor<1x1536xf32>) -> tensor<1x1536xf32>
    %y# = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]} ins(%m#, %arg0 : tensor<1x1536xf32>, tensor<1x1536xf32>) outs(%e# : tensor<1x1536xf32>) {
    ^bb0(%a: f32, %b: f32, %out: f32):
      %sum = arith.addf %a, %b : f32
      linalg.yield %sum : f32
    } -> tensor<1x1536xf32>
    %h# = tensor.expand_shape %y# [[0], [1, 2]] output_shape [1, 12, 128] : tensor<1x1536xf32> into tensor<1x12x128xf32>
`

func generatedModel() string {
	var b strings.Builder
	b.WriteString("#id = affine_map<(i, j) -> (i, j)>\nmodule {\n  func.func @model(%arg0: tensor<1x1536xf32>, %arg1: tensor<1536x1536xf32>) {\n")
	numbered := regexp.MustCompile(`(%\w)#`)
	for i := range 1200 {
		b.WriteString(numbered.ReplaceAllString(generatedLayer, fmt.Sprint("${1}", i)))
	}
	return b.String() + "    return\n  }\n}\n"
}

func modelText(b *testing.B) string {
	if *modelPath == "" {
		return generatedModel()
	}
	content, err := os.ReadFile(*modelPath)
	if err != nil {
		b.Fatal(err)
	}
	return string(content)
}

// model returns a large function whose body is repeated under new names.
func model(b *testing.B) string {
	text := modelText(b)
	header := strings.Index(text, "func.func")
	first := header + strings.IndexByte(text[header:], '\n') + 1
	last := strings.LastIndexByte(text[:strings.LastIndex(text, " return")], '\n') + 1
	value := regexp.MustCompile(`%\w+`)
	argument := regexp.MustCompile(`^%arg\d`)
	var more strings.Builder
	for k := 1; k < *copies; k++ {
		more.WriteString(value.ReplaceAllStringFunc(text[first:last], func(name string) string {
			if argument.MatchString(name) {
				return name
			}
			return fmt.Sprintf("%%k%d_%s", k, name[1:])
		}))
	}
	return text[:last] + more.String() + text[last:]
}

const generatedFunction = `func.func @blend#(%a: memref<?x128xf32>, %b: memref<?x128xf32>, %rows: index) {
  %zero = arith.constant 0 : index
  %step = arith.constant 16 : index
  %weight = arith.constant #.25 : f32
  scf.for %row = %zero to %rows step %step {
    %from = memref.subview %a[%row, 0] [16, 128] [1, 1] : memref<?x128xf32> to memref<16x128xf32, strided<[128, 1], offset: ?>>
    %to = memref.subview %b[%row, 0] [16, 128] [1, 1] : memref<?x128xf32> to memref<16x128xf32, strided<[128, 1], offset: ?>>
    linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
        ins(%from : memref<16x128xf32, strided<[128, 1], offset: ?>>) outs(%to : memref<16x128xf32, strided<[128, 1], offset: ?>>) {
    ^bb0(%x: f32, %y: f32):
      %scaled = arith.mulf %x, %weight : f32
      %sum = arith.addf %scaled, %y : f32
      %bounded = math.tanh %sum : f32
      linalg.yield %bounded : f32
    }
  }
  return
}

`

// manyFunctions returns a file of small functions, with as many lines as the model.
func manyFunctions(*testing.B) string {
	var b strings.Builder
	b.WriteString("#id = affine_map<(i, j) -> (i, j)>\n")
	for i := range 500 * *copies {
		b.WriteString(strings.NewReplacer("#id", "#id", "#", fmt.Sprint(i)).Replace(generatedFunction))
	}
	return b.String()
}

func eachWorkload(b *testing.B, measure func(b *testing.B, text string)) {
	b.Run("model", func(b *testing.B) { measure(b, model(b)) })
	b.Run("functions", func(b *testing.B) { measure(b, manyFunctions(b)) })
}

const operandSite = "arith.addf %"

// operandAfter returns where the name of the next addition's operand starts.
func operandAfter(text string, offset int) int32 {
	return int32(offset + strings.Index(text[offset:], operandSite) + len(operandSite))
}

// A slip is a key that breaks a text, and the key that repairs it.
type slip struct {
	name  string
	edits [2]source.Edit
}

// slipsIn returns slips near the middle of a text: a letter added to a name, and the brace after it lost.
func slipsIn(text string) []slip {
	name := operandAfter(text, len(text)/2)
	brace := name + int32(strings.IndexByte(text[name:], '}'))
	span := func(at, size int32) source.Span { return source.Span{Start: at, End: at + size} }
	return []slip{
		{"name", [2]source.Edit{{Span: span(name, 0), Text: "z"}, {Span: span(name, 1)}}},
		{"brace", [2]source.Edit{{Span: span(brace, 1)}, {Span: span(brace, 0), Text: "}"}}},
	}
}
