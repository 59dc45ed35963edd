package workspace

import (
	"strings"
	"testing"
)

func TestSteeringIsOfferedOnlyWhereAnEntryStarts(t *testing.T) {
	const (
		all     = "block vector tile stages"
		generic = `linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]`
		rest    = " outs(%t : !t) {\n  ^bb0(%a: f32):\n    linalg.yield %a : f32\n  } -> !t"
	)
	for op, want := range map[string]string{ // The bar is the cursor.
		"arith.addf %t, %t {|} : !t":                                  all,
		"arith.addf %t, %t { | } : !t":                                all,
		"arith.addf %t, %t {irls.|} : !t":                             all,
		"arith.addf %t, %t {ir|":                                      all,
		"arith.addf %t, %t {|":                                        all,
		"arith.addf %t, %t {irls.| : !t":                              all,
		"arith.addf %t, %t {irls.bl|ock = 32} : !t":                   "block",
		"arith.addf %t, %t {irls.block = 32, |} : !t":                 "vector tile stages",
		"arith.addf %t, %t {i|, irls.tile = [8, 8, 8]} : !t":          "block vector stages",
		"arith.addf %t, %t {irls.tile = array<i64: 8>, |} : !t":       "block vector stages",
		"linalg.add {|} ins(%t, %t : !t, !t) outs(%t : !t) -> !t":     all,
		"linalg.add {irls.| ins(%t, %t : !t, !t) outs(%t : !t) -> !t": all,
		`"math.exp"(%t) {irls.|} : (!t) -> !t`:                        all,
		generic + ", |}" + rest:                                       all,
		generic + ",\n      irls.|\n  }" + rest:                       all,
		generic + ",\n      |\n  }" + rest:                            all,

		"arith.addf %t, | %t : !t":                              "",
		"arith.addf %t, %t {irls.block = |} : !t":               "",
		"arith.addf %t, %t {irls.tile = [8, |]} : !t":           "",
		"arith.addf %t, %t {irls.tile = array<i64: 8, |>} : !t": "",
		"arith.addf %t, %t {nested = {|}} : !t":                 "",
		`arith.addf %t, %t {note = "a, |"} : !t`:                "",
		"arith.addf %t, %t {a, // why, |\n b} : !t":             "",
		"arith.addf %t, %t {a} |: !t":                           "",
		"arith.addf %x, %x {|} : f32":                           "",
		generic + "} outs(%t : !t) {|\n  } -> !t":               "",
		generic + "} outs(%t : !t) {\n    irls.|\n  } -> !t":    "",
		"linalg.map { ari| } ins(%t : !t) outs(%t : !t)":        "",
	} {
		before, after, _ := strings.Cut("!t = tensor<8xf32>\nfunc.func @f(%t: !t, %x: f32) {\n  %r = "+op+"\n  return\n}\n", "|")
		list, err := Open(before + after).Complete(int32(len(before)))
		var names []string
		for _, item := range list.Items {
			if name, ok := strings.CutPrefix(item.Label, "irls."); ok {
				names = append(names, name)
			}
		}
		if have := strings.Join(names, " "); err != nil || have != want {
			t.Errorf("%s: have %q, %v, want %q", op, have, err, want)
		}
	}
}

func TestNoCompletionMeetsABug(t *testing.T) {
	const text = "\n func.func @f(%t: tensor<8xf32>) {\n  %r = math.exp %t {irls.block = 32, \"é\" = [{a}]} : tensor<8xf32> // c\n  linalg.fill }{,>\n"
	for length := range len(text) + 1 {
		document := Open(text[:length])
		for offset := range length + 1 {
			if _, err := document.Complete(int32(offset)); err != nil {
				t.Fatalf("at %d of %q: %v", offset, text[:length], err)
			}
		}
	}
}
