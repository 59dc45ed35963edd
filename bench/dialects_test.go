package bench_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"irls/internal/judge"
)

// twentyDialects are the largest and most used of MLIR's own that irls is not built with.
var twentyDialects = []string{
	"Tosa/IR/TosaOps", "Complex/IR/ComplexOps", "Async/IR/AsyncOps", "Shape/IR/ShapeOps", "EmitC/IR/EmitC", "LLVMIR/NVVMOps",
	"LLVMIR/LLVMOps", "LLVMIR/LLVMIntrinsicOps", "LLVMIR/ROCDLOps", "SPIRV/IR/SPIRVOps", "OpenMP/OpenMPOps", "OpenACC/OpenACCOps",
	"Transform/IR/TransformOps", "SparseTensor/IR/SparseTensorOps", "AMDGPU/IR/AMDGPU", "ArmSVE/IR/ArmSVE", "XeGPU/IR/XeGPUOps",
	"PDLInterp/IR/PDLInterpOps", "PDL/IR/PDLOps", "Shard/IR/ShardOps", "WasmSSA/IR/WasmSSAOps",
}

// BenchmarkStartWithDialects checks a small file, in turn with twenty imported dialects and with none.
func BenchmarkStartWithDialects(b *testing.B) {
	irls, headers, with, without := buildCommand(b), judge.MLIRHeaders(b), b.TempDir(), b.TempDir()
	importing := []string{irls, "dialect", "import", "--tblgen", judge.Path(b, "llvm-tblgen"), "-I", headers, "-o", with}
	for _, name := range twentyDialects {
		importing = append(importing, filepath.Join(headers, "mlir/Dialect", name+".td"))
	}
	timed(b, importing...)
	file := filepath.Join(b.TempDir(), "small.mlir")
	if err := os.WriteFile(file, []byte("%z = complex.constant [0.0, 1.0] : complex<f64>\n%n = arith.constant 1\n"), 0o666); err != nil {
		b.Fatal(err)
	}
	var added time.Duration
	for b.Loop() {
		added += timed(b, irls, "check", "--dialects", with, file) - timed(b, irls, "check", "--dialects", without, file)
	}
	files, _ := os.ReadDir(with) // It has just been read.
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(files)), "dialects")
	b.ReportMetric(added.Seconds()*1000/float64(b.N), "added-ms")
}
