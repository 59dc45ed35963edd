"""Checks and times a case on the GPU."""

import statistics
import sys
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from cases import MATRIX, Case
from library import BenchError, Launcher
from report import Result

WARM_UP_CALLS = 10
ROUNDS = 15
CALLS_PER_ROUND = 20

REFERENCES: dict[str, Callable[..., Tensor]] = {
    "bias_gelu": lambda x, bias: functional.gelu(x + bias),
    "transpose": lambda x: x.t().contiguous(),
    "softmax": lambda x: torch.softmax(x, dim=1),
    "layer_norm": lambda x, gain, bias: functional.layer_norm(x, x.shape[1:], gain, bias, eps=1e-5),
    "column_sum": lambda x: x.sum(dim=0),
    "full_sum": lambda x: x.sum(),
    "matmul": lambda a, b: a @ b,
}


def native_arch() -> str:
    """A card newer than sm_90 compiles the PTX for that when it loads the library."""
    if not torch.cuda.is_available():
        raise BenchError("PyTorch finds no GPU")
    major, minor = min(torch.cuda.get_device_capability(), (9, 0))
    return f"sm_{major}{minor}"


def machine(arch: str) -> str:
    return f"{torch.cuda.get_device_name()}, code for {arch}, PyTorch {torch.__version__}, CUDA {torch.version.cuda}"


def count_wrong(case: Case, inputs: list[Tensor], output: Tensor) -> int:
    """A NaN is wrong."""
    want = REFERENCES[case.name](*(x.double() for x in inputs))
    close = torch.isclose(output.double(), want, rtol=case.relative_error, atol=case.absolute_error)
    return int((~close).sum())


def _time_round(call: Callable[[], object]) -> float:
    start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    call()  # This keeps the GPU busy while the host queues the others, so that no launch is waited for.
    start.record()
    for _ in range(CALLS_PER_ROUND):
        call()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) / 1000 / CALLS_PER_ROUND


def _time(calls: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Returns the median seconds of each. They take turns, so that a drifting clock favours none."""
    for call in calls.values():
        for _ in range(WARM_UP_CALLS):
            call()
    rounds = [{name: _time_round(call) for name, call in calls.items()} for _ in range(ROUNDS)]
    return {name: statistics.median(times[name] for times in rounds) for name in calls}


def _compile(case: Case, inputs: list[Tensor]) -> Callable[..., Tensor] | None:
    try:
        compiled: Callable[..., Tensor] = torch.compile(REFERENCES[case.name], dynamic=False, fullgraph=True)
        compiled(*inputs)
    except RuntimeError as error:  # It needs Triton and a C compiler, which the other columns do not.
        print(f"torch.compile failed on {case.name}: {error}", file=sys.stderr)
        return None
    return compiled


def measure(case: Case, launcher: Launcher, device: str = "cuda") -> Result:
    torch.manual_seed(0)
    torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False  # irls sums in f32 too.
    dtype = getattr(torch, case.element.torch)
    inputs = [torch.randn(shape, dtype=dtype, device=device) for shape in case.inputs]
    output = torch.empty(case.output, dtype=dtype, device=device)
    workspace = torch.full((launcher.workspace_bytes,), 0xA5, dtype=torch.uint8, device=device)  # It may be dirty.
    addresses, stream = [x.data_ptr() for x in inputs], torch.cuda.current_stream().cuda_stream

    def exported() -> None:
        launcher(addresses, output.data_ptr(), workspace.data_ptr(), stream)

    def check() -> int:
        output.fill_(torch.nan)
        exported()
        return count_wrong(case, inputs, output)

    wrong_at_first = check()
    source = torch.randn(MATRIX, device=device)
    target = torch.empty_like(source)
    calls: dict[str, Callable[[], object]] = {
        "irls": exported,
        "eager": lambda: REFERENCES[case.name](*inputs),
        "copy": lambda: target.copy_(source),
    }
    if compiled := _compile(case, inputs):
        calls["compiled"] = lambda: compiled(*inputs)
    seconds = _time(calls)
    copy_rate = 2 * source.nbytes / seconds["copy"]
    wrong = max(wrong_at_first, check())
    return Result(case, wrong, seconds["irls"], seconds["eager"], seconds.get("compiled"), copy_rate)
