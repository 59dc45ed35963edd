"""Exports a case, builds it as a shared library and calls that. Nothing here needs PyTorch."""

import ctypes
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from cases import Case


class BenchError(Exception):
    """A reason why the benchmark cannot go on."""


def find_nvcc() -> str:
    folders = [f"{home}/bin" for home in (os.environ.get("CUDA_HOME"), "/usr/local/cuda") if home]
    nvcc = shutil.which("nvcc") or shutil.which("nvcc", path=os.pathsep.join(folders))
    if nvcc is None:
        raise BenchError("there is no nvcc: put it on PATH, or set CUDA_HOME")
    return nvcc


def _run(*command: str | Path) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error}") from error
    if done.returncode != 0:
        raise BenchError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def build(case: Case, irls: str, arch: str, folder: Path) -> Path:
    """Leaves the CUDA, its header and the library in a folder, and returns the library."""
    source = Path(__file__).with_name(f"{case.name}.mlir")
    cuda, header, library = (folder / (case.name + suffix) for suffix in (".cu", ".h", ".so"))
    _run(irls, "emit", "--arch", arch, "-o", cuda, "--header", header, source)
    check_header(case, header.read_text())
    _run(find_nvcc(), f"-arch={arch}", "-std=c++17", "-O2", "-Werror=all-warnings",
         "-shared", "-Xcompiler=-fPIC", "-o", library, cuda)  # fmt: skip
    return library


def check_header(case: Case, header: str) -> None:
    """ctypes believes whatever it is told, so this compares that with what irls has exported."""
    cuda = case.element.cuda
    params = [f"const {cuda} *"] * len(case.inputs) + [f"{cuda} *", "void *", "cudaStream_t"]
    assumed = {
        "launcher": params,
        "size query": ["void"],
        "tensors": ["x".join([*map(str, shape), case.element.mlir]) for shape in (*case.inputs, case.output)],
    }

    def types_in(function: str) -> list[str]:
        declared = re.search(rf"{function}\(([^)]*)\);", header)
        return [re.sub(r"(?<=[ *])\w+$", "", p.strip()).strip() for p in declared[1].split(",")] if declared else []

    exported = {
        "launcher": types_in(f"cudaError_t {case.name}"),
        "size query": types_in(f"size_t {case.name}_workspace_size"),
        "tensors": re.findall(r"tensor<(.*)>", header),
    }
    if exported != assumed:
        raise BenchError(f"{case.name} is exported as {exported}, but would be called as {assumed}")


class Launcher:
    """The exported function of a case."""

    def __init__(self, case: Case, library: Path) -> None:
        loaded = ctypes.CDLL(str(library.resolve()))
        query = loaded[f"{case.name}_workspace_size"]
        query.argtypes, query.restype = [], ctypes.c_size_t
        self.workspace_bytes: int = query()
        self._name = case.name
        self._function = loaded[case.name]
        self._function.argtypes = [ctypes.c_void_p] * (len(case.inputs) + 3)
        self._function.restype = ctypes.c_int

    def __call__(self, inputs: Sequence[int], output: int, workspace: int, stream: int) -> None:
        """Takes the address of each."""
        status = self._function(*inputs, output, workspace, stream)
        if status != 0:
            raise BenchError(f"{self._name} returned the CUDA error {status}")
