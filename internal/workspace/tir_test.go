package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/workspace"
)

// openAt opens a function whose body has a bar for the cursor.
func openAt(body string) (*workspace.Document, int32) {
	before, after, _ := strings.Cut("func.func @f(%x: i32, %y: f32) {\n  "+body+"\n  return\n}\n", "|")
	return workspace.Open(before + after), int32(len(before))
}

func TestHoverNamesTheOperandsOfATirOp(t *testing.T) {
	document, offset := openAt(`%r = "tir.shift|_right"(%x, %x) : (i32, i32) -> i32`)
	description, _, err := document.Describe(t.Context(), offset, "")
	for _, want := range []string{"tir.shift_right(%a, %n)", "{unsigned}", "It is pure; it runs on the host or the device."} {
		if err != nil || !strings.Contains(fmt.Sprint(description), want) {
			t.Errorf("got %v, %v; want %s", description, err, want)
		}
	}
}

func TestCompletionInATirOp(t *testing.T) {
	for body, want := range map[string]string{
		`%r = tir.q_mul|`:                                                  "tir.q_multiply_shift",
		`%r = tir.shift_right(%x, %x) {|`:                                  "unsigned",
		`%r = "tir.large_uint_imm"() <{low = 1, |`:                         "high",
		`%r = tir.call_spirv_pure_glsl450(%y) {name = |`:                   `"Floor"`,
		`%r = tir.call_llvm_intrin(%y) {name = "llvm.sq|"} : (f32) -> f32`: `"llvm.sqrt"`,
		`%r = tir.popcount(|`:                                              "%x",
		`%r = tir.reinterpret(%x) : (i32) -> !|`:                           "!tir.handle",
	} {
		document, offset := openAt(body)
		list, err := document.Complete(offset)
		var labels []string
		for _, item := range list.Items {
			labels = append(labels, item.Label)
		}
		if err != nil || !strings.Contains(" "+strings.Join(labels, " ")+" ", " "+want+" ") {
			t.Errorf("%s: got %v, %v; want %s", body, labels, err, want)
		}
	}
}

func TestSignatureHelpInATirOp(t *testing.T) {
	document, offset := openAt(`%r = tir.q_multiply_shift(%x, %x, |`)
	signatures, err := document.Signatures(offset)
	if err != nil || len(signatures) != 1 || signatures[0].Active < 0 {
		t.Fatalf("got %v, %v", signatures, err)
	}
	if active := signatures[0].Parameters[signatures[0].Active].Span; signatures[0].Label[active.Start:active.End] != "%q" {
		t.Errorf("got %+v, want %%q to be active", signatures[0])
	}
}
