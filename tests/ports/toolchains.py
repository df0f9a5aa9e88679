"""Where the compilers are, and how each is called."""

import os
import shutil
from pathlib import Path

import pytest

from generator.bundle import bundle
from generator.output import write
from generator.parse import load_spec
from tests.locations import ROOT

HERE = Path(__file__).parent
TOOLS = Path(os.environ.get("ATOMSMITH_TOOLS") or ROOT / ".tools")
PROGRAM = HERE / "program.cpp"

WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic"]
# nvcc's own line markers are not pedantic.
NVCC_WARNINGS = [f"-Xcompiler={flag}" for flag in WARNINGS if flag != "-pedantic"]
AMD_TARGETS = ["gfx90a", "gfx942", "gfx1100"]
CLANG = "clang++-19"
ARM = "aarch64-linux-gnu-g++"


def find(program):
    if os.sep in str(program) and not Path(program).is_absolute():
        return program  # one that the test has just built
    return shutil.which(program) or pytest.skip(f"no {program}")


def installed(path):
    return path if path.exists() else pytest.skip(f"no {path}")


def hip_options():
    installed(Path("/usr/include/hip"))
    library = installed(TOOLS / "rocm/lib/amdgcn/bitcode")
    return [f"--rocm-device-lib-path={library}", f"-include{HERE / 'hip/debian.hpp'}"]


def generate(text, folder, *, single_header=False):
    spec = folder / "spec.yaml"
    spec.write_text(text)
    write(bundle(load_spec(spec), spec, single_header=single_header), folder)
    return folder
