"""What is measured. Each case is a function in the .mlir file of its name."""

import math
from dataclasses import dataclass

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Element:
    """One element type, as each of the languages names it."""

    mlir: str
    cuda: str
    torch: str
    size: int


F32 = Element("f32", "float", "float32", 4)
F16 = Element("f16", "__half", "float16", 2)


@dataclass(frozen=True)
class Case:
    """A function, and how far its result may lie from one computed in f64 from normal inputs."""

    name: str
    inputs: tuple[Shape, ...]
    output: Shape
    relative_error: float
    absolute_error: float
    element: Element = F32
    flops: int = 0  # zero for a case that memory bounds

    @property
    def least_bytes(self) -> int:
        """The traffic of a kernel that moves each operand once."""
        return sum(math.prod(shape) for shape in (*self.inputs, self.output)) * self.element.size


# In f32 this is 512 MiB, ten times the L2 cache of an H100, so no call finds its operands cached.
ROWS, COLUMNS = 32768, 4096
MATRIX, ROW = (ROWS, COLUMNS), (COLUMNS,)
SQUARE = (COLUMNS, COLUMNS)

CASES = (
    Case("bias_gelu", (MATRIX, ROW), MATRIX, 1e-5, 1e-5),
    Case("transpose", (MATRIX,), (COLUMNS, ROWS), 0, 0),
    Case("softmax", (MATRIX,), MATRIX, 1e-4, 0),
    Case("layer_norm", (MATRIX, ROW, ROW), MATRIX, 1e-4, 1e-4),
    Case("column_sum", (MATRIX,), ROW, 1e-5, 2e-2),
    Case("full_sum", (MATRIX,), (), 1e-5, 0.5),
    Case("matmul", (SQUARE, SQUARE), SQUARE, 2e-3, 5e-2, F16, flops=2 * COLUMNS**3),
)
