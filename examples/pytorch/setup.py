"""Generates the headers of atomics.yaml, then builds the extension as any other."""

import subprocess
import sys
from pathlib import Path

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
BUILD = CHECKOUT / "build" / "pytorch"
GENERATED = BUILD / "generated"
SOURCES = [HERE / "csrc" / "ops.cpp", *sorted(HERE.glob("csrc/kernels/*.cu"))]

# Where atomsmith is installed, the module is `atomsmith` and any folder will do.
generate = [sys.executable, "-m", "generator", "generate", HERE / "atomics.yaml", "-o", GENERATED]
subprocess.run(generate, cwd=CHECKOUT, check=True)

setup(
    name="atomsmith_torch",
    version="0.1.0",
    package_dir={"": "python"},
    packages=["atomsmith_torch"],
    ext_modules=[
        CUDAExtension(
            "atomsmith_torch._C",
            [str(source.relative_to(HERE)) for source in SOURCES],
            depends=[str(header) for header in [*HERE.glob("csrc/*.*"), *GENERATED.glob("include/**/*.hpp")]],
            include_dirs=[str(GENERATED / "include")],
            extra_compile_args={"cxx": ["-O2", "-g0"], "nvcc": []},
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildExtension},
    options={"build": {"build_base": str(BUILD), "build_lib": str(BUILD / "lib")}},
)
