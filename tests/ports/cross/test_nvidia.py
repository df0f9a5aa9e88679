"""The oldest CUDA 12, and Clang as the CUDA compiler. Nothing here runs on a GPU."""

import re

import pytest
from nvrtc import compile_text
from toolchains import CLANG, HERE, NVCC_WARNINGS, PROGRAM, TOOLS, WARNINGS, installed

from tests.locations import GENERATED

WIDE = """
    #include <atomsmith/warp.hpp>
    __global__ void wide(float4* quad, atomsmith::int128* sum) { STATEMENT; }
"""
WIDE_CALLS = [
    "store_add(quad, quad[1])",
    "store_max((atomsmith::vector<atomsmith::bfloat16, 8>*)quad, {})",
    "store(quad, atomsmith::load<atomsmith::scope::system>(quad + 1))",
    "exchange<atomsmith::scope::system>(quad, quad[1])",
]
SAMPLE_CELLS = ["i8", "i128", "f16x8", "bf16", "f32", "f32x4"]


@pytest.fixture
def nvcc_12_0():
    return [installed(TOOLS / "cuda120/bin/nvcc"), "-ccbin=g++", "-x", "cu"]


@pytest.fixture
def clang():
    toolkit = installed(TOOLS / "cuda126")
    include = toolkit / "targets/x86_64-linux/include"
    return [
        CLANG,
        "-xcuda",
        "-O2",
        f"--cuda-path={toolkit}",
        f"-isystem{include}",
        "-Wno-unknown-cuda-version",
    ]


def test_cuda_12_0_compiles_every_level(compile_quietly, nvcc_12_0):
    compile_quietly(*nvcc_12_0, *NVCC_WARNINGS, "-arch=sm_90", "-c", PROGRAM)


@pytest.mark.parametrize("cells", [name for name in SAMPLE_CELLS if name != "i128"])
def test_cuda_12_0_is_given_no_later_instruction(compile_quietly, nvcc_12_0, cells):
    source = GENERATED / f"tests/cells/{cells}.cpp"
    compile_quietly(*nvcc_12_0, "-DATOMSMITH_TEST_SAMPLE", "-arch=sm_90", "-rdc=true", "-cubin", source)


def test_cuda_12_0_refuses_only_what_needs_16_bytes_as_a_whole(run, tmp_path, nvcc_12_0):
    def build(statement):
        (tmp_path / "wide.cu").write_text(WIDE.replace("STATEMENT", statement))
        return run(*nvcc_12_0, "-std=c++17", f"-I{GENERATED / 'include'}", "-arch=sm_90", "-cubin", "wide.cu")

    assert build("atomsmith::store_add(sum, 1); atomsmith::exchange(quad, quad[1])") == (0, "")
    assert "CUDA_12_4" in build("atomsmith::fetch_add(sum, 1)")[1]


def test_nvrtc_12_0_compiles_three_levels():
    source, options = '#include "tour.hpp"', [f"-I{HERE}", f"-I{GENERATED / 'include'}", "-arch=sm_90"]
    log, ptx = compile_text(installed(TOOLS / "cuda120"), source, options)
    assert log == ""
    assert "red.relaxed.gpu.global.add.f32" in ptx


def test_clang_builds_a_fat_binary_of_every_level(compile_quietly, clang):
    compile_quietly(*clang, *WARNINGS, "--cuda-gpu-arch=sm_75", "--cuda-gpu-arch=sm_90", "-c", PROGRAM)


@pytest.mark.parametrize("cells", SAMPLE_CELLS)
def test_clang_assembles_the_generated_tests(compile_quietly, clang, cells):
    options = ["-DATOMSMITH_TEST_SAMPLE", "--cuda-gpu-arch=sm_90", "--cuda-device-only"]
    compile_quietly(*clang, *options, "-c", GENERATED / f"tests/cells/{cells}.cpp")


def test_two_files_with_the_same_calls_link_separately(compile_quietly, tmp_path):
    """Out-of-line functions and kernels are then defined in both."""
    (tmp_path / "second.cu").write_text("""
        #include <atomsmith/scatter.hpp>
        namespace as = atomsmith;
        __device__ float scale(float* p) { return as::fetch_mul<as::scope::block, as::order::acq_rel>(p, 2); }
        auto again(short* p, const int* i) { return as::device::scatter(as::op::max{}, p, 2, i, p, 4); }
    """)
    architectures = [f"-gencode=arch=compute_{sm},code=sm_{sm}" for sm in (80, 120)]
    compile_quietly("nvcc", "-rdc=true", *architectures, "-x", "cu", PROGRAM, "second.cu", standard="c++20")


@pytest.mark.parametrize(
    ("toolkit", "version", "gained"),
    [
        (1200, "8.0", []),
        (1201, "8.1", ["add.v4.f32"]),
        (1203, "8.3", []),
        (1204, "8.4", ["exch.b128", "ld.relaxed.sys.global.b128"]),
    ],
)
def test_each_release_is_given_what_its_version_of_ptx_has(
    compile_quietly, run, tmp_path, toolkit, version, gained
):
    """The assembler refuses an instruction that is newer than the version which the file states."""
    calls = [f"atomsmith::{call}" for call in WIDE_CALLS]
    (tmp_path / "wide.cu").write_text(WIDE.replace("STATEMENT", ";".join(calls)))
    compile_quietly("nvcc", f"-DATOMSMITH_TOOLKIT={toolkit}", "-arch=sm_90", "-ptx", "wide.cu")
    ptx = re.sub(r"\.version .*", f".version {version}", (tmp_path / "wide.ptx").read_text())
    (tmp_path / "old.ptx").write_text(ptx)
    assert run("ptxas", "-arch=sm_90", "old.ptx") == (0, "")
    assert all(name in ptx for name in gained)


@pytest.mark.parametrize("sm", [100, 120])
def test_128_bit_sums_avoid_compare_and_swap_on_blackwell(compile_quietly, run, tmp_path, sm):
    """cuDF 23229: CUDA 13.0 miscompiled such loops there."""
    statement = "atomsmith::store_add(sum, sum[1]); atomsmith::warp::store_sub(sum + threadIdx.x / 4, 3)"
    (tmp_path / "wide.cu").write_text(WIDE.replace("STATEMENT", statement))
    compile_quietly("nvcc", f"-arch=sm_{sm}", "-cubin", "wide.cu")
    _, sass = run("cuobjdump", "-sass", "wide.cubin")
    assert "ADD.64" in sass and ".CAS" not in sass
