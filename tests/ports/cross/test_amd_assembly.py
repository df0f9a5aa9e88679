"""Instruction, scope and order in AMD assembly. The expectations follow LLVM's memory model."""

import re
import subprocess
from functools import cache
from itertools import product

import pytest
from toolchains import AMD_TARGETS, CLANG, find, generate

from generator.lower import lower
from generator.parse import load_spec
from generator.targets import load_targets

pytestmark = pytest.mark.parametrize("target", AMD_TARGETS)

TYPES = {
    "i32": "int",
    "u32": "unsigned",
    "i64": "long long",
    "u64": "unsigned long long",
    "f32": "float",
    "f64": "double",
    "f16x2": "vector<float16, 2>",
    "bf16x2": "vector<bfloat16, 2>",
}
SPEC = f"""
levels: thread
generate:
  types: [{", ".join(TYPES)}]
  operations: [load, store, exchange, compare_exchange, add, min, max, and, or, xor, inc, dec, mul, div]
"""
# The instruction for a cell, as gfx9 and as gfx11 spell it, where the hardware has one.
NATIVE = {
    ("u32", "exchange"): ("swap", "swap_b32"),
    ("u64", "exchange"): ("swap_x2", "swap_b64"),
    ("i32", "add"): ("add", "add_u32"),
    ("i64", "add"): ("add_x2", "add_u64"),
    ("i32", "min"): ("smin", "min_i32"),
    ("i32", "max"): ("smax", "max_i32"),
    ("u32", "min"): ("umin", "min_u32"),
    ("u32", "max"): ("umax", "max_u32"),
    ("i64", "min"): ("smin_x2", "min_i64"),
    ("i64", "max"): ("smax_x2", "max_i64"),
    ("u64", "min"): ("umin_x2", "min_u64"),
    ("u64", "max"): ("umax_x2", "max_u64"),
    **{("u32", name): (name, f"{name}_b32") for name in ("and", "or", "xor")},
    **{("u64", name): (f"{name}_x2", f"{name}_b64") for name in ("and", "or", "xor")},
    ("u32", "inc"): ("inc", "inc_u32"),
    ("u32", "dec"): ("dec", "dec_u32"),
    ("f32", "add"): ("add_f32", "add_f32"),
    ("f64", "add"): ("add_f64", None),
    ("f16x2", "add"): ("pk_add_f16", None),
    ("bf16x2", "add"): ("pk_add_bf16", None),
}
ON_PCIE = {("u32", "exchange"), ("u64", "exchange"), ("i32", "add"), ("i64", "add")}

SCOPES = ["thread", "block", "cluster", "device", "system"]
ORDERS = ["relaxed", "acquire", "release", "acq_rel", "seq_cst"]
# By scope: what a release writes back, what an acquire invalidates, and a load's cache bits.
CACHES = {
    "gfx90a": {
        "block": ([], [], ""),
        "device": ([], ["buffer_wbinvl1_vol"], "glc"),
        "system": (["buffer_wbl2"], ["buffer_invl2", "buffer_wbinvl1_vol"], "glc"),
    },
    "gfx942": {
        "block": ([], [], "sc0"),
        "device": (["buffer_wbl2 sc1"], ["buffer_inv sc1"], "sc1"),
        "system": (["buffer_wbl2 sc0 sc1"], ["buffer_inv sc0 sc1"], "sc0 sc1"),
    },
    "gfx1100": {
        "block": ([], ["buffer_gl0_inv"], "glc"),
        "device": ([], ["buffer_gl1_inv", "buffer_gl0_inv"], "glc"),
        "system": ([], ["buffer_gl1_inv", "buffer_gl0_inv"], "glc"),
    },
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return cache(lambda memory: generate(f"amd_memory: {memory}{SPEC}", tmp_path_factory.mktemp(memory)))


def assemble(library, target, bodies, *flags):
    """The instructions of a kernel for each (type, statement), where `p` points to global memory."""
    source = "#include <atomsmith/atomic.hpp>\nusing namespace atomsmith;\n" + "".join(
        f"using T{i} = {TYPES[name]};"
        f'extern "C" __attribute__((global)) void kernel{i}(T{i}* p, T{i} v, T{i}* out)'
        f"{{ __attribute__((shared)) T{i} shared; {statement}; }}\n"
        for i, (name, statement) in enumerate(bodies.values())
    )
    options = ["-xhip", "-std=c++17", "-O2", "-nogpuinc", "-nogpulib", "--cuda-device-only", "-S", "-o-"]
    command = [find(CLANG), *options, *flags, f"--offload-arch={target}", f"-I{library / 'include'}", "-"]
    text = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
    kernels = dict(re.findall(r"^kernel(\d+):(.*?)^\.Lfunc_end", text, re.MULTILINE | re.DOTALL))
    return {
        key: re.findall(r"^\t([a-z].*?)\s*(?:;.*)?$", kernels[str(i)], re.MULTILINE)
        for i, key in enumerate(bodies)
    }


def call(operation, scope="device", order="relaxed", address="p"):
    function = operation if operation in ("load", "store", "exchange") else f"fetch_{operation}"
    text = f"{function}<scope::{scope}, order::{order}>({address}{'' if operation == 'load' else ', v'})"
    return text if operation == "store" else f"*out = {text}"


def atomics(lines):
    return {
        re.sub("^(global|flat)_atomic_", "", line.split()[0])
        for line in lines
        if "_atomic_" in line.split()[0]
    }


@pytest.mark.parametrize("memory", ["any", "coarse_grained"])
def test_an_instruction_is_used_exactly_where_it_is_safe(library, target, memory):
    spec = load_spec(library(memory) / "spec.yaml")
    rows = {(row.type.name, row.operation.name): row for row in spec.rows}
    hardware = load_targets()[target]
    bodies = {
        (cell, scope): (cell[0], call(cell[1], scope)) for cell in NATIVE for scope in ("device", "system")
    }
    # That flag must not bring in what the spec has not asked for.
    for (cell, scope), lines in assemble(library(memory), target, bodies, "-munsafe-fp-atomics").items():
        wanted = NATIVE[cell][target == "gfx1100"]
        exists = wanted and (cell[0] != "bf16x2" or target == "gfx942")
        trusted = memory == "coarse_grained" and (scope == "device" or "f" in cell[0])
        safe = trusted or cell in ON_PCIE or (target, scope) == ("gfx942", "device")
        kind = lower(
            spec, rows[cell].type, rows[cell].operation, hardware, space=hardware.global_space(scope)
        ).kind
        # An operand near the subnormals takes another path.
        rare = {"or", "or_b32", "cmpswap", "cmpswap_b32"} if cell == ("f32", "add") else set()
        if exists and safe:
            assert atomics(lines) - rare == {wanted} and kind in ("native", "rewrite"), (cell, scope)
        else:
            assert [name[:7] for name in atomics(lines)] == ["cmpswap"] and kind == "cas", (cell, scope)


def test_shared_memory_has_its_own_instructions(library, target):
    cells = {
        ("i32", "min"): "ds_min_rtn_i32",
        ("u64", "or"): "ds_or_rtn_b64",
        ("f32", "add"): "ds_add_rtn_f32",
    }
    cells["f64", "add"] = "ds_cmpstore_rtn_b64" if target == "gfx1100" else "ds_add_rtn_f64"
    bodies = {cell: (cell[0], call(cell[1], address="&shared")) for cell in cells}
    for cell, lines in assemble(library("any"), target, bodies).items():
        assert {line.split()[0] for line in lines if "_rtn_" in line} == {cells[cell]}, cell


def test_each_scope_and_order_has_its_cache_controls(library, target):
    orders = {"load": ["relaxed", "acquire", "seq_cst"], "store": ["relaxed", "release", "seq_cst"]}
    bodies = {
        (operation, scope, order): (name, call(operation, scope, order))
        for name, operation in [("u32", "load"), ("u32", "store"), ("u64", "add"), ("u32", "mul")]
        for scope, order in product(SCOPES, orders.get(operation, ORDERS))
    }
    for cell, lines in assemble(library("any"), target, bodies).items():
        operation, scope, order = cell
        writes_back, invalidates, bits = CACHES[target][
            {"thread": "block", "cluster": "device"}.get(scope, scope)
        ]
        pattern = f"global_{operation}_" if operation in orders else "global_atomic_"
        at = next(i for i, line in enumerate(lines) if line.startswith(pattern))
        before, after = (
            [line for line in part if line.startswith("buffer_")] for part in (lines[:at], lines[at:])
        )
        releases = order in ("release", "acq_rel", "seq_cst")
        acquires = order in ("acquire", "acq_rel", "seq_cst") and operation != "store"
        assert before == writes_back * releases + invalidates * (order == "seq_cst"), cell
        assert set(after) == set(invalidates * acquires), cell
        if operation == "load":
            assert " ".join(re.findall(r"\b(?:glc|sc\d)\b", lines[at])) == bits, cell


def test_a_release_in_shared_memory_waits_for_global_writes(library, target):
    statement = f"*p = v; {call('store', 'device', 'release', '&shared')}; *out = load(&shared)"
    lines = assemble(library("any"), target, {0: ("u32", statement)})[0]
    assert re.search(r"global_store.*s_waitcnt(_vscnt|[^;]* vmcnt\(0\)).*ds_(write|store)", ";".join(lines))


def test_fast_math_changes_no_result(library, target):
    bodies = {name: (name, call("div")) for name in ("f32", "f64")}
    bodies["sum"] = ("f32", "*out = fetch_add(p, v * v)")
    found = assemble(
        library("any"), target, bodies, "-ffast-math", "-fno-hip-fp32-correctly-rounded-divide-sqrt"
    )
    assert all(any(line.startswith("v_div_fixup") for line in found[name]) for name in ("f32", "f64"))
    assert not any(re.match("v_(fma|mad|mac)c?_f32", line) for line in found["sum"])
