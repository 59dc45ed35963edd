// Package steering declares the attributes with which an op asks for a particular kernel. The checker,
// lowering and the editor all read these declarations. Invariants:
//   - The attributes are discardable: MLIR accepts them with any value, so a mistake is never an error.
//   - None changes what a program computes, beyond the order of a reduction.
package steering

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"irls/internal/ir"
)

// Prefix starts the name of each attribute.
const Prefix = "irls."

// Attribute is one thing that an op can ask of the kernel that computes it.
type Attribute struct {
	Name    string
	Doc     string
	Wants   string  // follows "must be "
	Example []int64 // a usual value, and so how many numbers it has
	accepts func(int64) bool
}

// The attributes.
var (
	Block = &Attribute{
		Name: Prefix + "block", Doc: "Sets the number of threads in each block of the op's kernel.",
		Wants: "a multiple of 32 from 32 to 1024", Example: []int64{256},
		accepts: func(n int64) bool { return n%32 == 0 && 32 <= n && n <= 1024 },
	}
	Vector = &Attribute{
		Name: Prefix + "vector", Doc: "Sets the most elements that the op's kernel moves in one access.",
		Wants: "1, 2, 4, 8 or 16", Example: []int64{4},
		accepts: powersOfTwo(1, 16),
	}
	Tile = &Attribute{
		Name: Prefix + "tile", Doc: "Sets M, N and K of the tile that a block of a matmul kernel works on.",
		Wants: "a list of three powers of two from 8 to 256", Example: []int64{128, 128, 32},
		accepts: powersOfTwo(8, 256),
	}
	Stages = &Attribute{
		Name: Prefix + "stages", Doc: "Sets how many tiles of each operand a matmul kernel keeps in shared memory.",
		Wants: "an integer from 2 to 8", Example: []int64{3},
		accepts: func(n int64) bool { return 2 <= n && n <= 8 },
	}
)

// All lists the attributes.
var All = []*Attribute{Block, Vector, Tile, Stages}

func powersOfTwo(least, most int64) func(int64) bool {
	return func(n int64) bool { return least <= n && n <= most && bits.OnesCount64(uint64(n)) == 1 }
}

// Named returns the attribute with a name, or nil.
func Named(name string) *Attribute {
	for _, a := range All {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// Read returns the numbers in a value, and false if it is not what the attribute wants.
func (a *Attribute) Read(value ir.Attr) ([]int64, bool) {
	if len(a.Example) == 1 {
		value = ir.Array{value}
	}
	if list, ok := value.(ir.Array); ok {
		for _, item := range list {
			if n, _ := item.(ir.Int); n.Type == ir.I1 || n.Wide != nil {
				return nil, false
			}
		}
	}
	numbers, ok := ir.Ints(value)
	for _, n := range numbers {
		ok = ok && a.accepts(n)
	}
	return numbers, ok && len(numbers) == len(a.Example)
}

// Demand says what a value must be.
func (a *Attribute) Demand() string { return a.Name + " must be " + a.Wants }

// Usage returns the attribute with its example, as an entry of a dictionary.
func (a *Attribute) Usage() string {
	return a.Spell(func(_ int, n int64) string { return strconv.FormatInt(n, 10) })
}

// Spell is [Attribute.Usage] with another spelling for each number.
func (a *Attribute) Spell(number func(position int, n int64) string) string {
	words := make([]string, len(a.Example))
	for i, n := range a.Example {
		words[i] = number(i, n)
	}
	if len(words) == 1 {
		return a.Name + " = " + words[0]
	}
	return fmt.Sprintf("%s = [%s]", a.Name, strings.Join(words, ", "))
}

// Applies reports whether an op can steer a kernel: whether it stands for a loop over the elements of
// its result. Where the types are not known yet, as while the op is being typed, it goes by the name.
func Applies(op *ir.Stmt) bool {
	switch dialect := ir.DialectOf(op.Name); {
	case op.Def == nil || op.Has(ir.Terminator) || op.Name == "linalg.index" || op.Name == "tensor.empty":
		return false
	case dialect == "linalg":
		return true
	case dialect == "tensor" || op.Has(ir.Elementwise):
		return op.Broken || len(op.Results) > 0 && op.Results[0].Type.IsTensor()
	}
	return false
}
