package lower_test

import (
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/judge"
	"irls/lower"
)

func TestDeclarationsBecomePrototypes(t *testing.T) {
	t.Parallel()
	module := lowered(t, `func.func private @elsewhere(vector<4xf32>) -> vector<2xi8>
func.func private @odd(complex<f32>)
gpu.module @kernels {
  gpu.func @scale(%by: vector<4xf32>, %m: memref<?xf32>) kernel {
    %i = gpu.thread_id x
    vector.store %by, %m[%i] : memref<?xf32>, vector<4xf32>
    gpu.return
  }
}`, lower.Options{})
	source, header := cudagen.Source(module, cudagen.Options{}).Text, cudagen.Header(module, cudagen.Options{})
	if !strings.Contains(source, "elsewhere(const float *arg0, int8_t *result0, void *workspace,") || strings.Contains(source, "odd") {
		t.Errorf("only @elsewhere can have a prototype:\n%s", source)
	}
	if !strings.Contains(header, "scale(const float *by, float *m, int64_t m_size0);") {
		t.Errorf("the header lacks the kernel:\n%s", header)
	}
	judge.Cubin(t, strings.Replace(header, "#pragma once", "", 1)+source, "sm_90")
}
