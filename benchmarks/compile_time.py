"""Measures, in CPU time, what the header adds to an nvcc compile and how long the stock spec takes."""

import argparse
import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OURS = "atomsmith/atomic.hpp"
PEER = "cuda/atomic"
# Each file holds the same kernel, so that the difference between two is the header and its one call.
CALLS = {
    "": "atomicAdd(p, 1.0f)",
    OURS: "atomsmith::fetch_add(p, 1.0f)",
    PEER: "cuda::atomic_ref<float, cuda::thread_scope_device>(*p).fetch_add(1, cuda::memory_order_relaxed)",
}


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, cwd=ROOT, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def generate_seconds(folder: Path) -> float:
    return cpu_seconds([sys.executable, "-m", "generator", "generate", "-o", str(folder)])


def compile_seconds(header: str, generated: Path) -> float:
    source = generated / "kernel.cu"
    include = f"#include <{header}>\n" if header else ""
    source.write_text(f"{include}__global__ void kernel(float* p) {{ {CALLS[header]}; }}\n")
    options = ["-std=c++17", "-arch=sm_90", "-I", str(generated / "include")]
    return cpu_seconds(["nvcc", *options, "-c", str(source), "-o", str(source.with_suffix(".o"))])


def measure(repeats: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        # A new folder each time, since the generator does not rewrite a file that is up to date.
        folders = [Path(scratch, str(repeat)) for repeat in range(repeats)]
        generating = [generate_seconds(folder) for folder in folders]
        rounds = [{header: compile_seconds(header, folder) for header in CALLS} for folder in folders]
    median = {header: statistics.median(times[header] for times in rounds) for header in CALLS}
    return {
        "Compile one kernel with no header": median[""],
        f"Added by `<{OURS}>` and one call": median[OURS] - median[""],
        f"Added by `<{PEER}>` and one call": median[PEER] - median[""],
        "Generate the stock spec": statistics.median(generating),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--json", type=Path, help="also write the figures to this file")
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not shutil.which("nvcc"):
        parser.error("nvcc is not on PATH")

    seconds = measure(arguments.repeats)
    for step, value in seconds.items():
        print(f"{value:6.2f} s  {step}")
    _, ours, peer, _ = seconds.values()
    print(f"<{OURS}> adds {ours / peer:.2f} of what <{PEER}> adds")
    if arguments.json:
        version = subprocess.run(["nvcc", "--version"], check=True, capture_output=True, text=True).stdout
        facts = {"nvcc": version.split("release ")[1].split(",")[0]}
        arguments.json.write_text(json.dumps({"facts": facts, "cpu_seconds": seconds}, indent=1) + "\n")


if __name__ == "__main__":
    main()
