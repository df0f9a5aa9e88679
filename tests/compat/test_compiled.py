"""What only a compiler shows: that the headers build side by side, and which instructions they give."""

import os
import re
import shutil
import subprocess

import pytest

from tests.locations import GENERATED

OPTIONS = ["-std=c++17", f"-I{GENERATED / 'include'}"]
HEADERS = ["rust_cuda", "quda", "cugar", "code_saturne", "battery"]
ALL_HEADERS = "".join(f"#include <atomsmith/compat/{name}.hpp>\n" for name in HEADERS)

needs_nvcc = pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")

POLICIES = """
using rust_cuda::Ordering;
template <cuda::memory_order O>
using Grid = battery::atomic_memory_scoped<cuda::thread_scope_device, O>;
using Int = battery::atomic_memory_grid::atomic_type<int>;
"""

# The object's type, a call on `*p`, and every atomic instruction and fence that it may give.
CALLS = [
    ("rust_cuda::SystemAtomicF64", "p->fetch_add(1, Ordering::Relaxed)", "atom.relaxed.sys.add.f64"),
    ("rust_cuda::AtomicF64", "p->fetch_sub(1, Ordering::AcqRel)", "atom.acq_rel.gpu.add.f64"),
    ("rust_cuda::BlockAtomicF64", "p->fetch_and(1, Ordering::Acquire)", "atom.acquire.cta.and.b64"),
    ("rust_cuda::SystemAtomicF32", "p->load(Ordering::SeqCst)", "fence.sc.sys ld.acquire.sys.b32"),
    ("rust_cuda::AtomicF32", "p->fetch_add(1, Ordering::Relaxed)", "atom.relaxed.gpu.add.f32"),
    ("rust_cuda::BlockAtomicF32", "p->store(1, Ordering::Release)", "st.release.cta.b32"),
    ("cugar::uint64", "cugar::atomic_or(p, 1)", "atom.relaxed.gpu.or.b64"),
    ("cugar::int32", "cugar::atomic_increment(p)", "atom.relaxed.gpu.add.u32"),
    ("cugar::int64", "cugar::atomic_decrement(p)", "atom.acq_rel.gpu.add.u64"),
    ("cugar::AtomicInt32", "--*p", "atom.acq_rel.gpu.add.u32"),
    ("cugar::AtomicInt32", "*p == 0", "ld.acquire.gpu.b32"),
    ("Int", "battery::atomic_memory_grid::load(*p)", "ld.relaxed.gpu.b32"),
    ("Int", "Grid<cuda::memory_order_acq_rel>::load(*p)", "ld.acquire.gpu.b32"),
    ("Int", "Grid<cuda::memory_order_acq_rel>::store(*p, 1)", "st.release.gpu.b32"),
    ("Int", "Grid<cuda::memory_order_acq_rel>::exchange(*p, 1)", "atom.acq_rel.gpu.exch.b32"),
    ("Int", "Grid<cuda::memory_order_release>::load(*p)", "ld.relaxed.gpu.b32"),
    ("Int", "Grid<cuda::memory_order_acquire>::store(*p, 1)", "st.relaxed.gpu.b32"),
    ("Int", "Grid<cuda::memory_order_consume>::load(*p)", "ld.acquire.gpu.b32"),
    ("Int", "Grid<cuda::memory_order_seq_cst>::store(*p, 1)", "fence.sc.gpu st.relaxed.gpu.b32"),
    ("Int", "p->fetch_max(1, cuda::memory_order_release)", "atom.release.gpu.max.s32"),
    (
        "battery::atomic_memory_block::atomic_type<int>",
        "p->load(cuda::memory_order_relaxed)",
        "ld.relaxed.cta.b32",
    ),
    ("battery::atomic_memory_multi_grid::atomic_type<int>", "*p = 1", "fence.sc.sys st.relaxed.sys.b32"),
    # The rest come once for a whole warp, and once for a part of one.
    ("double2", "atomicAdd(p, {1, 2})", "atom.relaxed.gpu.add.f64 " * 4),
    # An operand from another lane may be tiny, which takes the loop.
    (
        "float2",
        "atomicAdd(p, {1, 2})",
        "atom.relaxed.gpu.add.f32 " * 4 + "atom.relaxed.gpu.or.b32 atom.relaxed.gpu.cas.b32 " * 2,
    ),
    ("double", "assembled_value<double>::ref(*p).conflict_free_add(-1u, 1)", "red.relaxed.gpu.add.f64 " * 2),
]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert not result.stderr


@pytest.mark.parametrize("header", HEADERS)
def test_each_header_stands_alone_without_cuda(header, tmp_path):
    source = tmp_path / "alone.cpp"
    source.write_text(f"#include <atomsmith/compat/{header}.hpp>\n")
    run(os.environ.get("CXX", "c++"), *OPTIONS, "-Wall", "-Wextra", "-Wpedantic", "-fsyntax-only", source)


@needs_nvcc
def test_two_files_with_every_header_link_into_a_fat_binary(tmp_path):
    vendor = "#include <cuda_fp16.h>\n"
    kernel = """
    __global__ void NAME(float2* pair, char2* bytes, __half* half, float* real, int* whole) {
      atomicAdd(pair, *pair), atomicAdd(bytes, *bytes), atomicAdd(half, *half), atomicAdd(real, 1);
      atomicMax(real, 1), atomicMax(whole, 1), cugar::atomic_add(whole, 1);
    }
    """
    first, second = tmp_path / "first.cu", tmp_path / "second.cu"
    first.write_text(vendor + ALL_HEADERS + kernel.replace("NAME", "first") + "int main() {}\n")
    backwards = "".join(reversed(ALL_HEADERS.splitlines(keepends=True)))
    second.write_text(backwards + vendor + kernel.replace("NAME", "second"))
    targets = [f"-gencode=arch=compute_{sm},code=sm_{sm}" for sm in (75, 90)]
    run(
        "nvcc",
        *OPTIONS,
        *targets,
        "-rdc=true",
        "-Xcompiler=-Wall,-Wextra",
        first,
        second,
        "-o",
        tmp_path / "program",
    )


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    """The PTX of each of CALLS, for an architecture where CUDA has no float2 overload."""
    source = tmp_path_factory.mktemp("ptx") / "calls.cu"
    definitions = [
        f'extern "C" __global__ void call{number}({type_}* p) {{ (void)({call}); }}\n'
        for number, (type_, call, _) in enumerate(CALLS)
    ]
    source.write_text(ALL_HEADERS + POLICIES + "".join(definitions))
    run("nvcc", *OPTIONS, "-arch=sm_80", "-ptx", source, "-o", source.with_suffix(".ptx"))
    return dict(
        re.findall(r"\.entry (\w+)(.*?)^}$", source.with_suffix(".ptx").read_text(), re.DOTALL | re.MULTILINE)
    )


@needs_nvcc
@pytest.mark.parametrize("number", range(len(CALLS)), ids=[call for _, call, _ in CALLS])
def test_a_call_gives_its_instruction_and_no_other(number, kernels):
    found = re.findall(
        r"\b(?:atom|red|fence|(?:ld|st)\.(?:relaxed|acquire|release))\.[\w.]+", kernels[f"call{number}"]
    )
    assert all(".global" in name or name.startswith("fence") for name in found)
    assert [name.replace(".global", "") for name in found] == CALLS[number][2].split()
