package cudagen

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/internal/kir"
)

// ptxas checks each instruction's name, its numbers of registers, and that the architecture has it.
func TestEachMatrixInstructionAssembles(t *testing.T) {
	for _, capability := range []int{75, 80} {
		t.Run(fmt.Sprint(capability), func(t *testing.T) {
			t.Parallel()
			var calls []string
			for _, count := range []int64{1, 2, 4} {
				calls = append(calls, loadMatrixName(count, false)+"(p, q);", loadMatrixName(count, true)+"(p + 4, q);")
			}
			for _, form := range kir.MmaForms {
				for _, saturates := range []bool{false, true} {
					if form.Capability() <= capability && (!saturates || form.Sum == kir.I32) {
						calls = append(calls, mmaName(form, saturates)+"(p, p + 4, p + 8);")
					}
				}
			}
			cuda := "#include <stdint.h>\n" + strings.Join(matrixHelpers(), "\n") +
				"\n__global__ void all(double *p) { __shared__ double q[64]; q[threadIdx.x] = *p; " + strings.Join(calls, "\n") + "}\n"
			sass, _ := judge.Cubin(t, cuda, fmt.Sprintf("sm_%d", capability))
			if got := strings.Count(sass, " LDSM") + strings.Count(sass, " HMMA") + strings.Count(sass, " IMMA") + strings.Count(sass, " DMMA"); got < len(calls) {
				t.Errorf("%d matrix instructions for %d calls", got, len(calls))
			}
		})
	}
}
