package main

import (
	"path/filepath"
	"testing"
)

func TestNeovimShowsTheHintsThatItsSettingsChoose(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "a.mlir"), `func.func @f(%x: tensor<64xf32>) -> tensor<64xi1> {
  %nan = arith.cmpf uno, %x, %x : tensor<64xf32> // é
  return %nan : tensor<64xi1>
}
`)
	requireNeovimToPrint(t, "hints.lua", path, "hint kernel f_nan (pointwise)", "hint : tensor<64xi1>")
}
