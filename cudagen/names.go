package cudagen

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"irls/internal/kir"
)

var (
	//go:embed reserved/keywords.txt
	keywordList string
	//go:embed reserved/macros.txt
	macroList string
	//go:embed reserved/globals.txt
	globalList string
)

// ownWords holds what printed code names, besides helpers and math functions.
const ownWords = `stream workspace Index main std nv nvcuda shared_arena threadIdx blockIdx blockDim gridDim printf abort
	size_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t fabs fabsf fmod fmodf
	atomicAdd atomicExch atomicAnd atomicOr atomicXor atomicMin atomicMax`

func wordSet(lists ...string) map[string]bool {
	set := map[string]bool{}
	for _, list := range lists {
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
	}
	return set
}

// A local name may hide what the headers declare, but not what printed code uses.
var (
	reservedEverywhere = sync.OnceValue(func() map[string]bool { return wordSet(keywordList, macroList, ownWords, tvmWords, runtimeNames) })
	helperNames        = sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, h := range helpers() {
			set[h.name] = true
		}
		return set
	})
	reservedGlobally = sync.OnceValue(func() map[string]bool { return wordSet(globalList, runtimeNames) })

	notInName = regexp.MustCompile(`[^A-Za-z0-9_]`)
	// No suffix makes these safe.
	needsPrefix = regexp.MustCompile(`^([0-9]|__|_[A-Z]|irls_|IRLS_|_?$)`)
	cudaName    = regexp.MustCompile(`^cuda[A-Z].*[^_]$`)
)

// tvmMain is what TVM calls the packed function that a module starts with.
const tvmMain = "__tvm_main__"

func legalName(hint string) string {
	name := notInName.ReplaceAllString(hint, "_")
	if needsPrefix.MatchString(name) && name != tvmMain {
		name = "v" + name
	}
	isMath := kir.Op(name).IsMath() || kir.Op(strings.TrimSuffix(name, "f")).IsMath()
	if reservedEverywhere()[name] || isMath || cudaName.MatchString(name) {
		return name + "_"
	}
	return name
}

func localName(hint string) string {
	name := legalName(hint)
	if helperNames()[name] {
		return name + "_"
	}
	return name
}

// globalName lets a name overload a helper function, so that no new helper renames what other code
// links to. The helpers that start with a capital are types and macros.
func globalName(hint string) string {
	name := legalName(hint)
	if reservedGlobally()[name] || helperNames()[name] && unicode.IsUpper(rune(name[0])) {
		return name + "_"
	}
	return name
}

// isLinked reports whether other files know a function by its name.
func isLinked(fn *kir.Func) bool {
	return fn.Linkage == kir.Public || fn.Linkage == kir.External || fn.Linkage == kir.Entry || fn.Linkage == kir.Packed
}

// nameFunctions gives the functions that other code links to first pick, and foreign ones the next.
func (f *file) nameFunctions() {
	inner := map[*kir.Func]bool{}
	for _, fn := range f.module.Funcs {
		if inner[fn.Inner] = true; fn.Linkage == kir.Packed {
			f.symbols[fn] = f.globals.Of(fn, fn.Name)
		}
	}
	for _, fn := range f.module.Funcs {
		if isLinked(fn) && fn.Linkage != kir.Packed {
			f.symbols[fn] = f.claim(fn, globalName(fn.Name))
		}
	}
	for name := range f.module.ForeignNames() {
		f.globals.Reserve(name)
	}
	for _, fn := range f.module.Funcs {
		if inner[fn] {
			f.symbols[fn] = f.claim(fn, localName(fn.Name+"_body"))
		} else if !isLinked(fn) {
			f.symbols[fn] = f.claim(fn, localName(globalName(fn.Name)))
		}
	}
}

// claim finds a name that is free for a function and for its answers.
func (f *file) claim(fn *kir.Func, stem string) string {
	for n := 1; ; n++ {
		name := stem
		if n > 1 {
			name = globalName(strings.TrimSuffix(stem, "_") + "_" + strconv.Itoa(n))
		}
		size, sizes := name+"_"+kir.WorkspaceSize.String(), name+"_"+kir.ResultSizes.String()
		if !f.globals.Has(name) && !f.globals.Has(size) && !f.globals.Has(sizes) {
			f.globals.Of(answer{fn, kir.WorkspaceSize}, size)
			f.globals.Of(answer{fn, kir.ResultSizes}, sizes)
			return f.globals.Of(fn, name)
		}
	}
}

func (f *file) answerName(fn *kir.Func, question kir.Question) string {
	return f.globals.Of(answer{fn, question}, "")
}

// commentText makes text safe in a line comment: on one line, and with no backslash or trigraph
// that could splice the next line onto it.
func commentText(text string) string {
	text = strings.Map(func(r rune) rune {
		if ' ' <= r && r <= '~' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return ' '
	}, text)
	for strings.Contains(text, "??") {
		text = strings.ReplaceAll(text, "??", "? ?")
	}
	return strings.TrimRight(text, `\ `)
}

// stringLiteral spells bytes so that the compiler reads the same ones.
func stringLiteral(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		switch {
		case c == '\n':
			b.WriteString(`\n`)
		case c == '"' || c == '\\' || c == '?':
			b.WriteString(`\` + string(c))
		case c < ' ' || c > '~':
			fmt.Fprintf(&b, `\%03o`, c)
		default:
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}
