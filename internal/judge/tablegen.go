package judge

import (
	"os"
	"path/filepath"
	"testing"
)

func init() { locators["llvm-tblgen"] = mlirTool }

// MLIRHeaders returns the include folder that holds MLIR's own .td files.
func MLIRHeaders(t testing.TB) string {
	t.Helper()
	tblgen, err := filepath.EvalSymlinks(Path(t, "llvm-tblgen"))
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(filepath.Dir(tblgen), "..", "include")
	if _, err := os.Stat(filepath.Join(folder, "mlir", "IR", "OpBase.td")); err != nil {
		Missing(t, "MLIR's headers are not installed beside llvm-tblgen; Debian has them in libmlir-22-dev")
	}
	return folder
}
