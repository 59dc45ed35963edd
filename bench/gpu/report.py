"""Judges the times against the targets, and lays them out."""

from dataclasses import dataclass

from cases import Case

SHARE_OF_COPY = 0.90
SHARE_OF_CUBLAS = 0.55


@dataclass(frozen=True)
class Result:
    """The seconds that one call takes. PyTorch's eager matmul is cuBLAS."""

    case: Case
    wrong: int  # elements
    irls: float
    eager: float
    compiled: float | None  # None if torch.compile does not work here
    copy_bytes_per_second: float


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def _targets(result: Result) -> str:
    if result.wrong:
        return f"WRONG in {result.wrong} elements"
    if result.case.flops:
        share = result.eager / result.irls
        return f"{share:.1%} of cuBLAS: {_verdict(share >= SHARE_OF_CUBLAS)}"
    share = result.case.least_bytes / result.irls / result.copy_bytes_per_second
    against_copy = f"{share:.1%} of the copy: {_verdict(share >= SHARE_OF_COPY)}"
    if result.compiled is None:
        return f"{against_copy}; torch.compile: not measured"
    speed = result.compiled / result.irls
    return f"{against_copy}; {speed:.3f}x torch.compile: {_verdict(speed >= 1)}"


def _row(result: Result) -> list[str]:
    case = result.case
    times = ["" if s is None else f"{s * 1e6:.1f}" for s in (result.irls, result.eager, result.compiled)]
    if case.flops:
        rates = [f"{case.flops / s / 1e12:.0f} TFLOP/s" for s in (result.irls, result.eager)]
    else:
        rates = [f"{rate / 1e9:.0f} GB/s" for rate in (case.least_bytes / result.irls, result.copy_bytes_per_second)]
    return [case.name, *times, *rates, _targets(result)]


def table(machine: str, results: list[Result]) -> str:
    """Returns Markdown that also reads well in a terminal."""
    rows = [["Kernel", "irls, us", "eager, us", "torch.compile, us", "irls", "Copy or cuBLAS", "Targets"]]
    rows += map(_row, results)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    targets = (
        f"Targets: {SHARE_OF_COPY:.0%} of a device copy's bandwidth and no slower than torch.compile; "
        f"for matmul, {SHARE_OF_CUBLAS:.0%} of cuBLAS."
    )
    return "\n".join([machine, "", *lines, "", targets])
