#!/usr/bin/env python3
"""Checks and times CUDA that irls exports, beside a device copy, PyTorch, torch.compile and cuBLAS.

It needs a GPU, nvcc, PyTorch 2.1 or later and an irls binary. The exit status is 1 if a result is
wrong and 2 if something could not be built or run; a missed target is only reported.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import report
from cases import CASES, Case
from library import BenchError, Launcher, build


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--irls", default="irls", help="the irls binary (default: the one on PATH)")
    parser.add_argument("--arch", help="such as sm_90 (default: the card's)")
    parser.add_argument("--only", action="append", choices=[case.name for case in CASES], help="may be repeated")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the CUDA and the libraries here")
    parser.add_argument("--build-only", action="store_true", help="stop once the libraries load: this needs no GPU")
    return parser.parse_args()


def load(cases: list[Case], irls: str, arch: str, folder: Path) -> list[Launcher]:
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lambda case: Launcher(case, build(case, irls, arch, folder)), cases))


def run(options: argparse.Namespace, folder: Path) -> int:
    cases = [case for case in CASES if not options.only or case.name in options.only]
    if options.build_only:
        for case, launcher in zip(cases, load(cases, options.irls, options.arch or "sm_90", folder), strict=True):
            print(f"{case.name}: built, with a workspace of {launcher.workspace_bytes} bytes")
        return 0

    try:
        import measure  # Only this needs PyTorch.
    except ImportError as error:
        raise BenchError(f"cannot load PyTorch: {error}") from error
    native = measure.native_arch()
    arch = options.arch or native
    results = []
    for case, launcher in zip(cases, load(cases, options.irls, arch, folder), strict=True):
        try:
            results.append(measure.measure(case, launcher))
        except RuntimeError as error:  # This is how PyTorch reports a kernel's fault, or a lack of memory.
            raise BenchError(f"{case.name} failed on the GPU: {error}") from error
    print(report.table(measure.machine(arch), results))
    return 1 if any(result.wrong for result in results) else 0


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            return run(options, options.keep or Path(scratch))
        except BenchError as error:
            print(f"run.py: {error}", file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main())
