"""A cell that is invalid, missing or impossible gives one message, which says what to do."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PRELUDE = """
#include <atomsmith/atomic.hpp>
namespace as = atomsmith;
using as::order;
[[maybe_unused]] constexpr auto device = as::scope::device;
struct alignas(8) padded { char tag; int value; };
struct alignas(8) padded_float { float value; short tag; };
struct bit_field { unsigned low : 3; };
struct alignas(8) plain { int a, b; };
struct large { int a[5]; };
using triple = as::array<float, 3>;
using wide = as::uint128;
"""

# The object's type, a statement about `p` which points to one, and part of the message.
STOCK = {
    "release load": ("int", "as::load<device, order::release>(p)", "A load is relaxed, acquire or seq_cst"),
    "acq_rel load": ("float", "as::load<device, order::acq_rel>(p)", "A load is relaxed, acquire or seq_cst"),
    "acquire store": ("int", "as::store<device, order::acquire>(p, 1)", "is relaxed, release or seq_cst"),
    "acq_rel store_add": ("int", "as::store_add<device, order::acq_rel>(p, 1)", "use exchange or the fetch_"),
    "acquire bounded add": ("int", "as::store_add<device, order::acquire>(p, 2, 1, 1)", "invalid order"),
    "inc of a float": ("float", "as::fetch_inc(p, 1)", "no meaning for the type"),
    "fminimum of an int": ("int", "as::atomic_ref<int>(*p).fetch_fminimum(1)", "no meaning for the type"),
    "decrement of a bool": ("as::atomic<bool>", "--*p", "no meaning for the type"),
    "add of a struct": ("plain", "as::store_add(p, *p)", "no meaning for the type"),
    "unknown type": ("large", "as::load(p)", "this type is not in the spec"),
    "long double": ("long double", "as::store_add(p, 1)", "this type is not in the spec"),
    "const object": ("const int", "as::fetch_add(p, 1)", "const object"),
    "const reference": ("const int", "as::atomic_ref<const int>(*p).store(1)", "const object"),
    "12-byte compare_exchange": ("triple", "as::compare_exchange(p, *p, *p)", "1, 2, 4, 8 or 16 bytes"),
    "12-byte fetch_update": ("triple", "as::fetch_update(p, [](triple t) { return t; })", "1, 2, 4, 8 or 16"),
    "12-byte atomic": ("as::atomic<triple>", "p->load()", "1, 2, 4, 8 or 16 bytes"),
    "padding": ("padded", "as::compare_exchange(p, *p, *p)", "may have padding"),
    "padding in a class": ("padded", "as::atomic_ref<padded>(*p).compare_exchange_weak(*p, *p)", "padding"),
    "padding beside a float": ("padded_float", "as::atomic_ref<padded_float>(*p).wait(*p)", "padding"),
    "padding in a bit-field": ("bit_field", "as::compare_exchange(p, *p, *p)", "may have padding"),
    "another expected": ("float", "int e = 0; as::compare_exchange(p, e, 1)", "of the object's type"),
}

SMALL_SPEC = """
namespace: atomsmith
targets: [sm_90, host]
levels: [thread]
generate:
  - {types: [i32], operations: [add], scopes: [device], orders: [relaxed]}
  - {types: [f32], operations: [max]}
"""
MISSING = {
    "missing type": ("long", "as::fetch_add(p, 1)", "not in the spec"),
    "missing operation": ("int", "as::fetch_max(p, 1)", "not in the spec"),
    "missing scope": ("int", "as::fetch_add<as::scope::block>(p, 1)", "not in the spec"),
    "missing order": ("int", "as::fetch_add<device, order::acquire>(p, 1)", "not in the spec"),
    "missing scope of a class": ("int", "as::atomic_ref<int>(*p) += 1", "not in the spec"),
}

COMPILERS = {"c++": ["-fsyntax-only"], "nvcc": ["-ptx", "-arch=sm_90", "-w"]}


def program(object_type, statement, where="__global__"):
    return f"{PRELUDE}{where} void use({object_type}* p) {{ {statement}; }}\n"


def compile_statement(build, compiler, object_type, statement, **options):
    source = program(object_type, statement, "__global__" if compiler == "nvcc" else "")
    return build(compiler, *COMPILERS[compiler], sources=[source], **options)


def assert_one_error(result, message):
    errors = re.findall(r"^.*(?:\berror:|\bfatal +:).*$", result.stdout, re.M)
    assert result.returncode != 0
    assert len(errors) == 1, result.stdout
    assert "atomsmith" in errors[0].split(":", 1)[1]
    assert message in errors[0]


@pytest.fixture(scope="module")
def small_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "spec.yaml").write_text(SMALL_SPEC)
    command = [
        sys.executable,
        "-B",
        "-m",
        "generator",
        "generate",
        folder / "spec.yaml",
        "-o",
        folder / "out",
    ]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    return folder / "out"


@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_listed_cells_compile(build, compiler, small_library):
    statement = "as::fetch_add(p, 1); as::atomic_ref<int, device>(*p).fetch_add(1, order::relaxed)"
    result = compile_statement(build, compiler, "int", statement, generated=small_library)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("case", STOCK)
def test_an_invalid_cell(build, compiler, case):
    object_type, statement, message = STOCK[case]
    assert_one_error(compile_statement(build, compiler, object_type, statement), message)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("case", MISSING)
def test_a_missing_cell(build, compiler, case, small_library):
    object_type, statement, message = MISSING[case]
    assert_one_error(
        compile_statement(build, compiler, object_type, statement, generated=small_library), message
    )


def test_a_missing_target(build, small_library):
    source = program("int", "as::fetch_add(p, 1)")
    result = build("nvcc", "-cubin", "-arch=sm_75", sources=[source], generated=small_library)
    assert_one_error(result, "target_is_not_in_the_spec")


@pytest.mark.parametrize(
    "statement", ["as::compare_exchange(p, p[1], 2)", "as::atomic_ref<wide>(*p).store_add(1)"]
)
def test_16_bytes_as_a_whole_need_sm_90(build, statement):
    sources = [program("wide", statement)]
    assert_one_error(build("nvcc", "-cubin", "-arch=sm_75", sources=sources), "16_byte_atomic_needs_sm_90")
    assert build("nvcc", "-cubin", "-arch=sm_90", sources=sources).returncode == 0


@pytest.mark.parametrize("flags", [[], ["-G"]], ids=["optimised", "debug"])
def test_host_code_is_not_refused_for_what_the_device_lacks(build, tmp_path, flags):
    source = program("wide", "as::store_add(p, 1)")
    source += """
        inline __host__ __device__ bool claim(wide* p, wide old) { return as::compare_exchange(p, old, 7); }
        int main() { wide x = 1; return as::fetch_mul(&x, 5) == 1 && claim(&x, 5) && x == 7 ? 0 : 1; }
    """
    result = build("nvcc", "-arch=sm_75", *flags, "-o", "program", sources=[source])
    assert (result.returncode, result.stdout) == (0, "")
    subprocess.run([tmp_path / "program"], check=True)
