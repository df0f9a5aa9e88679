"""Runs group_by.cu as a CuPy RawKernel, and checks its results with NumPy."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cupy
import numpy as np

HERE = Path(__file__).resolve().parent
BLOCKS, THREADS = 256, 256


def single_header() -> str:
    # Where atomsmith is installed, the module is `atomsmith` and any folder will do.
    generate = [sys.executable, "-m", "generator", "generate", str(HERE / "atomics.yaml"), "--single-header"]
    with TemporaryDirectory() as folder:
        subprocess.run([*generate, "-o", folder], cwd=HERE.parents[1], check=True)
        return Path(folder, "atomics.hpp").read_text(encoding="utf-8")


def check(kernel: cupy.RawKernel, n: int, groups: int) -> None:
    random = np.random.default_rng(1)
    keys = (random.zipf(1.3, n) % groups).astype(np.int32)
    values = random.standard_normal(n).astype(np.float16)

    inputs = (cupy.asarray(keys), cupy.asarray(values), np.int32(n), np.int32(groups))
    outputs = (
        cupy.asarray(np.full(groups, -np.inf, np.float16)),
        cupy.zeros(groups, np.int32),
        cupy.zeros(n, np.int32),
        cupy.zeros(groups, np.float64),
    )
    kernel((BLOCKS,), (THREADS,), inputs + outputs)
    maxima, counts, places, sums = (output.get() for output in outputs)

    expected_maxima = np.full(groups, -np.inf, np.float16)
    np.maximum.at(expected_maxima, keys, values)
    np.testing.assert_array_equal(maxima, expected_maxima)
    np.testing.assert_array_equal(counts, np.bincount(keys, minlength=groups))
    starts = np.cumsum(counts) - counts
    np.testing.assert_array_equal(keys[np.argsort(starts[keys] + places)], np.sort(keys))
    np.testing.assert_array_equal(np.sort(starts[keys] + places), np.arange(n))
    # f64 holds these sums of f16 values exactly, in any order.
    np.testing.assert_array_equal(sums, np.bincount(keys, values, groups))
    print(f"{n:,} values in {groups:,} groups: the maxima, counts, places and sums are right")


def main() -> None:
    source = single_header() + (HERE / "group_by.cu").read_text(encoding="utf-8")
    kernel = cupy.RawKernel(source, "group_by", options=("--std=c++17",))
    for groups in (100, 100_000):  # the first fits the accumulator, and the second overflows it
        check(kernel, 1_000_003, groups)


if __name__ == "__main__":
    main()
