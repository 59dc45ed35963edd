package tablegen

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"irls/internal/dialect"
	"irls/internal/judge"
)

func translate(code string, of subject) predicate {
	c := &converter{classes: classes{"my::FloatType": {name: "!my.float"}}, namespace: "::my"}
	return (&translation{converter: c}).leaf(squeeze(code), of)
}

// Each of these looks much like a condition that is known, and means something else.
var lookalikes = []string{
	"$_self.isF32() || $_self.isF64()", "$_self.isF32() == $_self.isF64()", "$_self.isF32() ^ $_self.isF64()", "!$_self.isF32() != 0",
	"::my::isa<::mlir::FloatType>($_self)", "::llvm::isa<::mlir::FloatType>(convert($_self))", "::llvm::isa<::other::IndexType>($_self)",
	"::llvm::isa<IndexType>($_self)", "::llvm::cast<::mlir::ShapedType>($_self).getRank() % 2 == 0", "$_self.getRank() + 1 == 2",
	"$_self.getRank() == 010", "$_self.isSignlessInteger(010)", "$_self.getRank() == 99999999999999999999", "$other.isF32()", "true ? f() : g()",
}

func TestOnlyExactConditionsAreTranslated(t *testing.T) {
	for code, want := range map[string]string{
		"::llvm::isa<::mlir::FloatType>($_self)":                                 "float",
		"isa<FloatType>($_self)":                                                 "!my.float",
		"!::llvm::isa<::mlir::IndexType, ::mlir::Float8E5M2Type>($_self)":        "[not [any index f8E5M2]]",
		"::llvm::cast<::mlir::VectorType>($_self).getRank()\n  > 1":              "[rank >= 2]",
		"::llvm::cast<::mlir::ShapedType>($_self).getElementType().isInteger(8)": "[element [all integer [width == 8]]]",
	} {
		if have := fmt.Sprint(translate(code, aType)); have != want {
			t.Errorf("%s gives %s, not %s", code, have, want)
		}
	}
	for _, code := range lookalikes {
		if have := translate(code, aType); have != dialect.Cpp {
			t.Errorf("%s gives %v", code, have)
		}
	}
}

func FuzzCondition(f *testing.F) {
	for _, code := range lookalikes {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		for _, of := range [...]subject{aType, anAttr, anOp} {
			if translate(code, of) == nil {
				t.Errorf("%q gives no predicate", code)
			}
		}
	})
}

func TestAForgedDumpStillGivesAFileThatDecodes(t *testing.T) {
	in, err := Input{"../testdata/Kit.td", []string{judge.MLIRHeaders(t)}}.dump(t.Context(), judge.Path(t, "llvm-tblgen"), filepath.Join(t.TempDir(), "kit"))
	if err != nil {
		t.Fatal(err)
	}
	d, err := readDump(in.json)
	if err != nil {
		t.Fatal(err)
	}
	names, random := slices.Sorted(maps.Keys(d)), rand.New(rand.NewPCG(9, 1))
	for range 100 { // The damage adds up: fields of the wrong kind, and references that go round.
		for range 30 {
			name := names[random.IntN(len(names))]
			if fields := d.record(name).fields; len(fields) > 0 {
				itself := map[string]any{"def": name}
				fields[slices.Sorted(maps.Keys(fields))[random.IntN(len(fields))]] = []any{nil, "", 1.0, itself, []any{itself, itself}}[random.IntN(5)]
			}
		}
		im := &importer{classes: classes{}, files: map[string]*dialect.File{}, wanted: map[string]bool{"kit": true}, declared: map[string]bool{}}
		im.classes.add(d)
		im.add(d, newSources(in.sources, t.TempDir()))
		for _, file := range im.finish() {
			if _, err := dialect.Decode(file.Encode()); err != nil {
				t.Fatal(err)
			}
		}
	}
}
