package lower_test

import "testing"

func TestACollectiveNeedsTheValuesOfALoopAsArguments(t *testing.T) {
	refuses(t, inKernel(`cf.br ^again(%tx : index)
^again(%i: index):
  %next = arith.addi %i, %one : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^again(%next : index), ^done
^done:
  gpu.barrier
  %twice = arith.addi %next, %next : index`), "gpu.barrier", "whose %next is used outside")
}
