"""Generated headers in a user's program."""

import os
import re
import shutil
import subprocess

import pytest

from generator.amalgamate import amalgamate
from generator.stock import stock_operations

CXX = [os.environ.get("CXX", "c++"), "-std=c++17", "-Wall", "-Wextra", "-Werror", "-pthread"]
NVCC = ["nvcc", "-std=c++17", "-arch=sm_90", "-Werror=all-warnings"]
needs_nvcc = pytest.mark.skipif(not shutil.which("nvcc"), reason="nvcc is not on PATH")

# The starter's namespace is `mine`. This spec gives its type and operation names other meanings, and has
# every level but no u32, which the levels use themselves.
OTHER = """\
namespace: other
types: {fragment: {fields: {depth: u16, triangle: u16}}}
operations: {nearest: {result: "old.depth < value.depth ? value : old"}}
generate: [{types: fragment, operations: nearest}, {types: [f32, i32], operations: [add, max]}]
"""

BOTH = """\
#include <mine/atomic.hpp>
#include "other.hpp"

MINE_HOST_DEVICE inline void update(mine::fragment* a, other::fragment* b, float* sum) {
  mine::store_nearest(a, mine::fragment{3, 1});
  other::store_nearest(b, other::fragment{9, 2});
  mine::fetch_add(sum, 1.0F);
  other::fetch_add(sum, 2.0F);
}
"""

MAIN = """\
void elsewhere(mine::fragment* a, other::fragment* b, float* sum);
int main() {
  mine::fragment a{5, 0};
  other::fragment b{5, 0};
  float sum = 0;
  update(&a, &b, &sum);
  elsewhere(&a, &b, &sum);
  std::printf("%u %u %g", a.depth, unsigned{b.depth}, sum);
}
"""

CALLER = "void elsewhere(mine::fragment* a, other::fragment* b, float* sum) { update(a, b, sum); }\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def two_copies(atomsmith, write_spec, here):
    assert atomsmith("init")[0] == 0
    assert atomsmith("generate", "atomics.yaml", "-o", ".")[0] == 0
    assert atomsmith("generate", write_spec(OTHER), "-o", ".", "--single-header")[0] == 0


@pytest.mark.usefixtures("two_copies")
def test_two_copies_in_one_file_and_one_program(here):
    (here / "main.cpp").write_text(f"#include <cstdio>\n{BOTH}{MAIN}")
    (here / "second.cpp").write_text(BOTH + CALLER)
    subprocess.run([*CXX, "-Iinclude", "main.cpp", "second.cpp", "-o", "program"], check=True)
    assert subprocess.check_output(["./program"], text=True) == "3 9 6"


@needs_nvcc
@pytest.mark.usefixtures("two_copies")
def test_two_copies_in_one_kernel(here):
    (here / "kernel.cu").write_text(f"{BOTH}__global__ {CALLER}")
    subprocess.run([*NVCC, "-Iinclude", "-ptx", "kernel.cu"], check=True)
    ptx = (here / "kernel.ptx").read_text()
    assert "cas.b64" in ptx
    assert "cas.b32" in ptx


def test_a_copy_defines_no_name_of_the_stock_library(atomsmith, write_spec, here):
    assert atomsmith("generate", write_spec(OTHER), "-o", ".", "--single-header")[0] == 0
    code = re.sub(r'//.*|".*"', "", (here / "other.hpp").read_text())
    assert "atomsmith" not in code.lower()
    assert all(name.startswith("OTHER_") for name in re.findall(r"# *define (\w+)", code))


def test_three_cells_give_a_small_header(atomsmith, small_spec, here):
    assert atomsmith("generate", small_spec, "-o", ".", "--single-header")[0] == 0
    header = (here / "small.hpp").read_text()
    assert set(re.findall(r"\b(?:add|min|max|and|or|xor|inc|dec)\.[a-z]+\d+", header)) == {
        "add.u32",
        "min.s32",
        "max.s32",
    }
    assert "guarded_add" not in header
    assert len(header.splitlines()) < 3700  # nearly all of it is the part that every spec gets


@pytest.fixture
def compile_alone(atomsmith, write_spec, here):
    """Compiles a call of an operation, from a spec that has no other."""

    def run(compiler, operation, prefix=""):
        type_, cpp = ("f32", "float") if "float" in operation.kinds else ("u32", "unsigned")
        spec = write_spec(f"levels: thread\ngenerate: {{types: {type_}, operations: {operation.name}}}")
        assert atomsmith("generate", spec, "-o", ".", "--single-header")[0] == 0
        function = f"{prefix} void use({cpp}* p) {{ atomsmith::fetch_{operation.name}(p, p[1]); }}"
        (here / "use.cu").write_text(f'#include "atomsmith.hpp"\n{function}\n')
        subprocess.run([*compiler, "use.cu"], check=True)

    return run


@pytest.mark.parametrize("operation", [op for op in stock_operations() if op.result], ids=lambda op: op.name)
def test_an_operation_needs_no_other_in_the_spec(compile_alone, operation):
    compile_alone([*CXX, "-fsyntax-only", "-xc++"], operation)


@needs_nvcc
def test_sub_in_a_kernel_needs_no_add_in_the_spec(compile_alone):
    [sub] = [operation for operation in stock_operations() if operation.name == "sub"]
    compile_alone([*NVCC, "-ptx"], sub, "__global__")


ADAPTED = """\
namespace: mine
levels: thread
types:
  halves: {cpp: lib::Halves, include: lib.hpp, like: f16x2}
  tally: {cpp: "lib::Strong<unsigned, 1>", include: lib.hpp, like: u32}
  colour: {cpp: lib::Colour, include: lib.hpp, like: f32x4}
  phasor: {cpp: lib::Phasor, include: lib.hpp, like: complex_f64}
generate: [{types: [halves, colour, phasor], operations: add}, {types: tally, operations: max}]
"""

LIB = """\
#pragma once
namespace lib {
struct alignas(4) Halves { unsigned short storage[2]; };
template <class T, int Tag> struct Strong { T get; };
struct alignas(16) Colour { float r, g, b, a; };
struct Phasor { double re, im; };
}
"""


@needs_nvcc
def test_adapted_types_get_native_instructions(atomsmith, write_spec, here):
    expected = {
        ("halves", "add"): "add.noftz.f16x2",
        ("tally", "max"): "max.u32",
        ("colour", "add"): "add.v4.f32",
        ("phasor", "add"): "add.f64",
    }
    assert (
        atomsmith("generate", write_spec(ADAPTED + "subnormals: flush"), "-o", ".", "--single-header")[0] == 0
    )
    (here / "lib.hpp").write_text(LIB)
    kernels = (
        f"__global__ void on_{name}(mine::{name}* p, mine::{name} v) {{ mine::store_{operation}(p, v); }}\n"
        for name, operation in expected
    )
    (here / "kernel.cu").write_text('#include "mine.hpp"\n' + "".join(kernels))
    subprocess.run([*NVCC, "-I.", "-ptx", "kernel.cu"], check=True)
    bodies = (here / "kernel.ptx").read_text().split(".entry")[1:]
    for (name, _), instruction in expected.items():
        [body] = [body for body in bodies if f"on_{name}" in body.partition("(")[0]]
        assert re.search(rf"red\.\S*{re.escape(instruction)}\b", body)
        assert ".cas." not in body


@pytest.mark.parametrize(
    ("macros", "words"), [([], "base c root"), (["-DA"], "base a root"), (["-DB=2"], "b root")]
)
def test_single_header_keeps_each_include_under_its_condition(macros, words):
    files = {
        "root.hpp": '#ifdef A\n#include "x/a.hpp"\n#elif B > 1\n#include "b.hpp"\n'
        '#else\n#include "c.hpp"\n#endif\nroot\n',
        "x/a.hpp": '#pragma once\n#include "../base.hpp"\na\n',
        "b.hpp": "b\n",
        "c.hpp": '#include "base.hpp"  // again\nc\n',
        "base.hpp": "#pragma once\nbase\n",
    }
    header = amalgamate(files, ["root.hpp"])
    output = subprocess.check_output(
        [CXX[0], *macros, "-w", "-E", "-P", "-xc++", "-"], input=header, text=True
    )
    assert output.split() == words.split()
    assert header.count("base") == 1
