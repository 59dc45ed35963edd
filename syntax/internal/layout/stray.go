package layout

import (
	"strings"

	"irls/internal/cursor"
	"irls/internal/placed"
)

// MLIR's printers leave a stray space where an optional part of an op is absent, and forget a
// few. Those slips stay, so that formatting what mlir-opt wrote makes no noise in a diff.

// mayOmitBlank reports whether mlir-opt may print no space before a token that usually has one.
func (w *writer) mayOmitBlank(t cursor.Token) bool {
	switch w.stmt.Name {
	case "linalg.elementwise", "bufferization.alloc_tensor":
		return t.Text == "=" || w.prev.Text == "="
	}
	return isGPU(w.stmt) && t.Text == "{" && (w.prev.Kind == cursor.Value || w.prev.Text == "]")
}

func isGPU(s placed.Stmt) bool {
	return strings.HasPrefix(s.Name, "gpu.") || strings.HasPrefix(s.Name, "nvgpu.")
}

// mayDoubleBlank reports whether mlir-opt may print two spaces before a token.
func (w *writer) mayDoubleBlank(t cursor.Token) bool {
	s := w.stmt
	if s.Generic || t.Start <= s.Start+s.NameSpan.Start {
		return false
	}
	switch s.Name {
	case "scf.for":
		return t.Text == ":"
	case "linalg.generic", "linalg.reduce", "linalg.broadcast", "linalg.transpose":
		return (w.prev.Text == "=" || w.prev.Text == "]") && t.Text == "{"
	case "tensor.generate", "memref.alloca_scope":
		return w.afterName()
	}
	return w.foreign || isGPU(s) && (len(w.brackets) == 0 || w.prev.Text == "=")
}

// strayBlanks returns how many spaces mlir-opt may print at the end of a statement's line.
func strayBlanks(s placed.Stmt) int {
	switch {
	case s.Generic:
		return 0
	case s.Name == "gpu.launch_func":
		return 2
	case isForeign(s), isGPU(s):
		return 1
	}
	switch s.Name {
	case "scf.reduce", "scf.index_switch", "linalg.transpose", "linalg.broadcast", "linalg.reduce":
		return 1
	}
	return 0
}
