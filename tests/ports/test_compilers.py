"""The compilers that every checkout has. cross/ holds the others."""

import re

import pytest
from toolchains import HERE, NVCC_WARNINGS, PROGRAM, WARNINGS, generate


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_program_needs_no_flag_and_draws_no_warning(compile_quietly, run, compiler):
    compile_quietly(compiler, *WARNINGS, "-O1", "-pthread", PROGRAM)
    assert run("./a.out") == (0, "")


@pytest.mark.parametrize("standard", ["c++20", "c++2b"])
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_later_standards_draw_no_warning(compile_quietly, compiler, standard):
    compile_quietly(compiler, *WARNINGS, "-fsyntax-only", PROGRAM, standard=standard)


def test_the_msvc_path_needs_nothing_of_gcc(compile_quietly, run):
    disguise = [f"-I{HERE / 'msvc'}", "-include", "disguise.hpp"]
    compile_quietly("g++", *WARNINGS, *disguise, "-O1", "-pthread", PROGRAM)
    assert run("./a.out") == (0, "")


def test_nvcc_draws_no_warning(compile_quietly):
    compile_quietly("nvcc", *NVCC_WARNINGS, "-x", "cu", "-arch=compute_90", "-c", PROGRAM)


THREE_CELLS = "levels: thread\ngenerate: {types: i32, operations: [add, min, max]}\ntargets: "
BOTH_SIDES = """
    #include "atomsmith.hpp"
    __global__ void kernel(int* p) { KERNEL; }
    int main() { int x = 1; MAIN; return x; }
"""


@pytest.mark.parametrize(
    ("targets", "absent"),
    [
        ("host", "cvta|amdgcn"),
        ("sm_90", "amdgcn|compare_and_swap_word<O"),
        ("gfx942", "cvta|compare_and_swap_word<O"),
    ],
)
def test_a_single_header_holds_only_its_own_platforms(tmp_path, targets, absent):
    text = (generate(THREE_CELLS + targets, tmp_path, single_header=True) / "atomsmith.hpp").read_text()
    assert not re.search(absent, text)


@pytest.mark.parametrize(
    ("targets", "kernel", "main", "builds"),
    [
        ("host", "*p = 0", "atomsmith::store_add(&x, 2)", True),
        ("host", "atomsmith::store_add(p, 2)", "", False),
        ("host", "atomsmith::fence()", "", False),
        ("sm_90", "atomsmith::store_add(p, 2)", "", True),
        ("sm_90", "*p = 0", "atomsmith::store_add(&x, 2)", False),
    ],
)
def test_only_a_call_on_an_unlisted_target_is_refused(run, tmp_path, targets, kernel, main, builds):
    generate(THREE_CELLS + targets, tmp_path, single_header=True)
    (tmp_path / "both.cu").write_text(BOTH_SIDES.replace("KERNEL", kernel).replace("MAIN", main))
    status, output = run("nvcc", "-std=c++17", "-arch=sm_90", "both.cu")
    assert (status == 0) == builds
    assert output == "" if builds else "this_target_is_not_in_the_spec" in output
