package cudagen

import (
	"fmt"
	"strconv"
	"strings"

	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).mma)
	spelledBy((*printer).loadMatrix)
	spelledBy((*printer).cpAsync)
	spelledBy((*printer).wordCopy)
	spelledBy((*printer).splitSum)
	spelledBy(func(p *printer, s *kir.CpAsyncCommit) { p.linef(&s.Origin, "%s();", p.helper("cp_async_commit")) })
	spelledBy(func(p *printer, s *kir.CpAsyncWait) {
		p.linef(&s.Origin, "%s<%d>();", p.helper("cp_async_wait"), s.Keep)
	})
}

func (p *printer) mma(s *kir.Mma) {
	p.list(&s.Origin, p.helper(mmaName(s.Form, s.Saturates))+"(", mapped([]kir.Expr{s.Sum, s.A, s.B}, p.fragment), ");")
}

func (p *printer) loadMatrix(s *kir.LoadMatrix) {
	p.list(&s.Origin, p.helper(loadMatrixName(s.Count, s.Transposed))+"(", []string{p.fragment(s.To), p.expr(s.Row)}, ");")
}

func (p *printer) wordCopy(s *kir.WordCopy) {
	p.list(&s.Origin, fmt.Sprintf("%s<%d>(", p.helper("copy_words"), s.Words), []string{p.fragment(s.To), p.fragment(s.Source)}, ");")
}

func (p *printer) splitSum(s *kir.SplitSum) {
	function := fmt.Sprintf("%s<%d>", p.helper("split_sum"), s.Count)
	p.effect(&s.Origin, s.Last, function, p.fragment(s.Sums), p.expr(s.Partials), p.expr(s.Tickets), p.lambda(s.Combiner))
}

// fragment spells an address that may be of registers. An array of one vector is not declared as an array.
func (p *printer) fragment(address kir.Expr) string {
	if array := p.arrays[kir.BufferOf(address)]; array != nil && array.IsSingle() {
		return "&" + p.buffer(array.Buffer)
	}
	return p.expr(address)
}

func (p *printer) cpAsync(s *kir.CpAsync) {
	args := []string{p.expr(s.To), p.expr(s.Source)}
	if s.Valid != nil {
		args = append(args, p.expr(s.Valid))
	}
	p.list(&s.Origin, fmt.Sprintf("%s<%d>(", p.helper("cp_async"), s.Count), args, ");")
}

// matrixHelpers returns the text of a helper for each form of ldmatrix and of mma. They are made from
// patterns because an asm statement needs its instruction and its registers spelled out.
func matrixHelpers() []string {
	var texts []string
	for _, count := range []int64{1, 2, 4} {
		texts = append(texts, loadMatrixHelper(count, false), loadMatrixHelper(count, true))
	}
	for _, form := range kir.MmaForms {
		if texts = append(texts, mmaHelper(form, false)); form.Sum == kir.I32 {
			texts = append(texts, mmaHelper(form, true))
		}
	}
	return texts
}

func loadMatrixName(count int64, transposed bool) string {
	name := "ldmatrix_x" + strconv.FormatInt(count, 10)
	if transposed {
		return name + "_trans"
	}
	return name
}

const loadMatrixPattern = `// Lane 8i + r names row r of matrix i, of 8 x 16 bytes. Each lane gets a register of each matrix%[1]s.
__device__ inline void %[2]s(void *fragment, const void *row) {
  uint32_t *to = static_cast<uint32_t *>(fragment);
#ifdef IRLS_EMULATION
  irls_emulation::ldmatrix(to, row, %[3]d, %[4]t);
#else
  asm volatile("ldmatrix.sync.aligned.m8n8.x%[3]d%[5]s.shared.b16 %[6]s, [%%%[3]d];"
               : %[7]s
               : "r"(uint32_t(__cvta_generic_to_shared(row)))
               : "memory");
#endif
}`

func loadMatrixHelper(count int64, transposed bool) string {
	remark, mode := "", ""
	if transposed {
		remark, mode = ", transposed", ".trans"
	}
	places, operands := asmRegisters("to", "=r", 0, count)
	return fmt.Sprintf(loadMatrixPattern, remark, loadMatrixName(count, transposed), count, transposed, mode, places, operands)
}

func mmaName(form kir.MmaForm, saturates bool) string {
	shape, operand, sum := form.Words()
	if saturates {
		sum += "_sat"
	}
	return strings.Join([]string{"mma", shape, operand, sum}, "_")
}

const mmaPattern = `// The warp adds a %[1]d x %[3]d matrix times a %[3]d x %[2]d one to a sum. Each lane holds a fragment of all three.
__device__ inline void %[4]s(void *sum, const void *left, const void *right) {
#ifdef IRLS_EMULATION
  irls_emulation::mma("%[5]s", sum, left, right, sum);
#else
  %[6]s *c = static_cast<%[6]s *>(sum);
  const %[7]s *a = static_cast<const %[7]s *>(left), *b = static_cast<const %[7]s *>(right);
  asm volatile("mma.sync.aligned.%[5]s "
               "%[8]s, %[9]s, %[10]s, %[8]s;"
               : %[11]s
               : %[12]s, %[13]s);
#endif
}`

func mmaHelper(form kir.MmaForm, saturates bool) string {
	shape, operand, sum := form.Words()
	mode := "row.col"
	if saturates {
		mode += ".satfinite"
	}
	instruction := strings.Join([]string{shape, mode, sum, operand, operand, sum}, ".")
	in, out := wordRegister, wordRegister
	switch form.Sum {
	case kir.F32:
		out = register{"float", "f", 4}
	case kir.F64:
		in, out = doubleRegister, doubleRegister
	}
	a, b, c := form.Elements()
	a, b, c = a*form.Operand.Bytes()/in.bytes, b*form.Operand.Bytes()/in.bytes, c*form.Sum.Bytes()/out.bytes
	cPlaces, cOperands := asmRegisters("c", "+"+out.constraint, 0, c)
	aPlaces, aOperands := asmRegisters("a", in.constraint, c, a)
	bPlaces, bOperands := asmRegisters("b", in.constraint, c+a, b)
	return fmt.Sprintf(mmaPattern, form.M, form.N, form.K, mmaName(form, saturates), instruction, out.typeName, in.typeName,
		cPlaces, aPlaces, bPlaces, cOperands, aOperands, bOperands)
}

// A register is a kind of operand of an asm statement.
type register struct {
	typeName, constraint string
	bytes                int64
}

var wordRegister, doubleRegister = register{"uint32_t", "r", 4}, register{"double", "d", 8}

// asmRegisters spells the items of an array as PTX's vector of numbered operands, and as C++'s list of them.
func asmRegisters(array, constraint string, first, count int64) (places, operands string) {
	var numbers, items []string
	for i := range count {
		numbers = append(numbers, fmt.Sprintf("%%%d", first+i))
		items = append(items, fmt.Sprintf("%q(%s[%d])", constraint, array, i))
	}
	return "{" + strings.Join(numbers, ", ") + "}", strings.Join(items, ", ")
}
