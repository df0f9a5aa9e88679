"""Runs clang-tidy on the hand-written C++ and CUDA: python3 scripts/tidy.py BUILD_DIR [FILE...].

clang cannot read nvcc's options, so only the include paths, macros and standard are taken from the build.
A .cu file is read in the device pass, which parses its host code too. The headers of templates/ are read
through their copies in the build tree, where line numbers differ by the banner.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TORCH_HEADERS = ROOT / ".tools/torch/include"
NEWEST, OLDEST = "sm_90", "sm_75"


@dataclass(frozen=True)
class Job:
    source: Path
    flags: list[str]
    architecture: str | None  # None is plain C++


def portable_flags(command: str) -> list[str]:
    flags = []
    words = iter(shlex.split(command))
    for word in words:
        if word == "-isystem":
            flags += [word, next(words)]
        elif word.startswith("-isystem="):
            flags += word.split("=", 1)
        elif word.startswith(("-I", "-D", "-std=")):
            flags.append(word)
    return flags


def cuda_flags(toolkit: Path, architecture: str) -> list[str]:
    return [
        *("-x", "cuda", "--cuda-device-only", "-Wno-unknown-cuda-version"),
        *(f"--cuda-gpu-arch={architecture}", f"--cuda-path={toolkit}"),
        *("-isystem", str(toolkit / "include/cccl")),
    ]


def is_read(source: Path, build: Path) -> bool:
    if not source.is_relative_to(build):
        return source.is_relative_to(ROOT)
    # Of the stock matrix, the harness is read, and one type's cells for the harness headers that they use.
    if source.is_relative_to(build / "stock.tests") or source.parent.name == "cells":
        return source.stem == "f32" and source.relative_to(build).parts[0].startswith("stock.")
    return source.is_relative_to(build / "stock.generated")


def source_jobs(build: Path) -> list[Job]:
    """One job for each source, with the flags of the first target that compiles it."""
    jobs: dict[Path, Job] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if is_read(source, build):
            architecture = NEWEST if "-x cu " in entry["command"] or source.suffix == ".cu" else None
            jobs.setdefault(source, Job(source, portable_flags(entry["command"]), architecture))
    return list(jobs.values())


def header_jobs(build: Path) -> list[Job]:
    """The library's headers, whether or not a test includes them, for the host and both device branches."""
    include = build / "stock.generated/include"
    source = build / "all_headers.cpp"
    headers = sorted((include / "atomsmith").glob("*.hpp"))
    source.write_text("".join(f"#include <atomsmith/{header.name}>\n" for header in headers))
    return [Job(source, [f"-I{include}", "-std=c++17"], target) for target in (None, OLDEST, NEWEST)]


def generate_for(example: Path, build: Path, *options: str) -> Path:
    folder = build / "tidy" / example.name
    generator = [sys.executable, "-B", "-m", "generator"]
    command = [*generator, "generate", str(example / "atomics.yaml"), "-o", str(folder), *options]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    return folder


def client_jobs(build: Path, toolkit: Path) -> list[Job]:
    """The examples that CuPy and PyTorch compile, each against the headers of its own spec."""
    cupy, pytorch = ROOT / "examples/cupy", ROOT / "examples/pytorch"
    header = generate_for(cupy, build, "--single-header") / "atomics.hpp"
    jobs = [Job(source, ["-std=c++17", "-include", str(header)], NEWEST) for source in cupy.glob("*.cu")]
    if TORCH_HEADERS.is_dir():
        flags = ["-std=c++17", f"-I{generate_for(pytorch, build) / 'include'}"]
        flags += ["-isystem", str(TORCH_HEADERS), "-isystem", str(toolkit / "include")]
        flags.append("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE")  # the headers are those of a build without CUDA
        jobs += [Job(source, flags, None) for source in pytorch.glob("csrc/*.cpp")]
        jobs += [Job(source, flags, NEWEST) for source in pytorch.glob("csrc/kernels/*.cu")]
    return jobs


def tidy(job: Job, toolkit: Path | None) -> bool:
    flags = job.flags
    if job.architecture:
        if toolkit is None:
            print(f"no CUDA toolkit: {job.source} is not read for {job.architecture}")
            return True
        flags = flags + cuda_flags(toolkit, job.architecture)
    command = [
        "clang-tidy",
        "--quiet",
        f"--config-file={ROOT / '.clang-tidy'}",
        str(job.source),
        "--",
        *flags,
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(f"== {job.source} ({job.architecture or 'host'})\n{result.stdout}{result.stderr}", flush=True)
    return result.returncode == 0


def unread_sources(jobs: list[Job]) -> list[Path]:
    found = {path for folder in ("benchmarks", "examples", "tests") for path in (ROOT / folder).rglob("*")}
    return sorted({path for path in found if path.suffix in (".cpp", ".cu")} - {job.source for job in jobs})


def main() -> int:
    build, *chosen = (Path(argument).resolve() for argument in sys.argv[1:])
    nvcc = shutil.which("nvcc")
    toolkit = Path(nvcc).resolve().parents[1] if nvcc else None
    jobs = source_jobs(build) + header_jobs(build) + (client_jobs(build, toolkit) if toolkit else [])
    jobs = [job for job in jobs if not chosen or job.source in chosen]
    if not chosen:
        for source in unread_sources(jobs):
            print(f"not read, since nothing here can compile it: {source.relative_to(ROOT)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda job: tidy(job, toolkit), jobs))
    print(f"clang-tidy: {sum(clean)} of {len(jobs)} runs are clean")
    return 0 if clean and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
