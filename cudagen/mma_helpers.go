package cudagen

import (
	"fmt"
	"strconv"
	"strings"

	"irls/internal/mma"
)

// matrixHelpers returns a helper for each form of ldmatrix and of mma. They are made from
// patterns because an asm statement needs its instruction and its registers spelled out.
func matrixHelpers() []helper {
	var all []helper
	for _, count := range []int64{1, 2, 4} {
		for _, transposed := range []bool{false, true} {
			all = append(all, helper{name: loadMatrixName(count, transposed), text: loadMatrixHelper(count, transposed)})
		}
	}
	for _, form := range mma.Forms {
		all = append(all, helper{name: mmaName(form), text: mmaHelper(form)})
	}
	return all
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

func mmaName(form mma.Form) string { return strings.Join(form.Words(), "_") }

const mmaPattern = `// %[1]s Each lane holds a fragment of all three.
%[2]s
#ifdef IRLS_EMULATION
  irls_emulation::%[3]s;
#else
  %[4]s *c = static_cast<%[4]s *>(sum);
  const %[5]s *a = static_cast<const %[5]s *>(left), *b = static_cast<const %[5]s *>(right);
  asm volatile("%[6]s.%[7]s "
               "%[8]s;"
               : %[9]s
               : %[10]s);
#endif
}`

func mmaHelper(form mma.Form) string {
	in, out := wordRegister, wordRegister
	switch form.Sum {
	case mma.F32:
		out = register{"float", "f", 32}
	case mma.F64:
		in, out = doubleRegister, doubleRegister
	}
	a, b, c := form.Elements()
	a, b, c = a*form.A.Bits()/in.bits, b*form.B.Bits()/in.bits, c*form.Sum.Bits()/out.bits
	cPlaces, outputs := asmRegisters("c", "+"+out.constraint, 0, c)
	aPlaces, aInputs := asmRegisters("a", in.constraint, c, a)
	bPlaces, bInputs := asmRegisters("b", in.constraint, c+a, b)
	places, inputs := strings.Join([]string{cPlaces, aPlaces, bPlaces, cPlaces}, ", "), aInputs+", "+bInputs

	declarator := mmaName(form) + "(void *sum, const void *left, const void *right"
	head, emulated := "__device__ inline void "+declarator+") {", fmt.Sprintf("mma(%q, sum, left, right, sum)", form.Qualifiers())
	if form.Sparse {
		head = "// The metadata of the lanes that kSelector chooses says where the elements of `left` belong.\n" +
			"template <int kSelector>\n__device__ void " + declarator + ", uint32_t metadata) {"
		emulated = fmt.Sprintf("mma_sparse(%q, sum, left, right, sum, metadata, kSelector)", form.Qualifiers())
		places += fmt.Sprintf(", %%%d, %%%d", c+a+b, c+a+b+1)
		inputs += ",\n" + strings.Repeat(" ", len(`  asm volatile(: `)) + `"r"(metadata), "n"(kSelector)`
	}
	return fmt.Sprintf(mmaPattern, mmaSummary(form), head, emulated, out.typeName, in.typeName, form.Opcode(), form.Qualifiers(), places, outputs, inputs)
}

func mmaSummary(form mma.Form) string {
	who, kind := "The warp adds", ""
	if form.Products() > 1 {
		who = "Each 8 lanes add"
	}
	if form.Sparse {
		kind = "sparse "
	}
	return fmt.Sprintf("%s a %s%d x %d matrix times a %[4]d x %d one to a sum.", who, kind, form.M, form.K, form.N)
}

// A register is a kind of operand of an asm statement.
type register struct {
	typeName, constraint string
	bits                 int64
}

var wordRegister, doubleRegister = register{"uint32_t", "r", 32}, register{"double", "d", 64}

// asmRegisters spells the items of an array as PTX's vector of numbered operands, and as C++'s list of them.
func asmRegisters(array, constraint string, first, count int64) (places, operands string) {
	var numbers, items []string
	for i := range count {
		numbers = append(numbers, fmt.Sprintf("%%%d", first+i))
		items = append(items, fmt.Sprintf("%q(%s[%d])", constraint, array, i))
	}
	return "{" + strings.Join(numbers, ", ") + "}", strings.Join(items, ", ")
}
