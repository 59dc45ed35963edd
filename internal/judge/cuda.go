package judge

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Cubin compiles CUDA text for arch, failing the test on any warning. It returns the
// disassembly, and ptxas's account of registers, stack and spills.
func Cubin(t testing.TB, cudaText, arch string) (sass, ptxasLog string) {
	t.Helper()
	nvcc, cuobjdump := Path(t, "nvcc"), Path(t, "cuobjdump")
	source := writeTemp(t, "kernel.cu", cudaText)
	cubin := source + "bin"
	_, ptxasLog = mustRun(t, exec.CommandContext(t.Context(), nvcc,
		"-arch="+arch, "-Werror=all-warnings", "-Xptxas=-v", "-cubin", "-o", cubin, source))

	// cuobjdump runs nvdisasm, which is installed beside it.
	dump := exec.CommandContext(t.Context(), cuobjdump, "--dump-sass", cubin)
	dump.Env = append(os.Environ(), "PATH="+filepath.Dir(cuobjdump)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	sass, _ = mustRun(t, dump)
	return sass, ptxasLog
}
