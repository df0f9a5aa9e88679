"""What a good spec means, however it is typed and saved."""

import pytest

from generator.model import ORDERS, SCOPES
from generator.parse import load_spec

CLEAN = """\
namespace: mine
targets: [sm_90, host]
types:
  pair: {fields: {key: f32, id: u32}}
operations:
  least:
    result: "value.key < old.key ? value : old"
    laws: [associative]
    identity: [.inf, 1000000000]
generate:
  - {types: [pair], operations: [least], orders: [relaxed]}
  - {types: [f32x2, i32], operations: [and], orders: [relaxed]}
"""

BLOCK_STYLE = """\
%YAML 1.2
---
generate:
- &first
  types: pair
  operations: least
  orders: relaxed
- <<: *first
  types:
  - f32x2
  - 'i32'
  operations: and
operations:
  least:
    result: >
      value.key < old.key
      ? value : old
    laws: associative
    identity:
    - inf
    - 1e9
    examples:
types:
  pair:
    fields:
      key: f32
      id: u32
targets:
- sm_90
- host
namespace: "mine"
...
"""

FORMS = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "accents": "# Écrit à Zürich 🙂\n" + CLEAN,
    "accents in Latin-1": ("# Écrit à Zürich\n" + CLEAN).encode("latin-1"),
    "no last newline": CLEAN.rstrip(),
    "trailing spaces": CLEAN.replace("\n", "  \n\n"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "tabs that are not indentation": CLEAN.replace(": ", ":\t").replace("\n", "\t# note\n\t\n"),
    "tags": CLEAN.replace("mine", "!!str mine").replace("1000000000", "!!int 1000000000"),
    "hexadecimal": CLEAN.replace("1000000000", "0x3B9ACA00"),
    "block style": BLOCK_STYLE,
    "repeats": CLEAN.replace("f32x2, i32", "f32x2, i32, int, float2"),
    "C++": CLEAN.replace("f32x2, i32", "float2, std::int32_t")
    .replace("[and]", "[bit_and]")
    .replace("[relaxed]", "[std::memory_order_relaxed]"),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_reads_as_the_clean_file(load, form):
    assert load(FORMS[form]) == load(CLEAN)


def test_clean_file(load):
    spec = load(CLEAN)
    assert (spec.namespace, spec.targets) == ("mine", ("sm_90", "host"))
    assert [(row.type.name, row.operation.name) for row in spec.rows] == [
        ("pair", "least"),
        ("f32x2", "and"),
        ("i32", "and"),
    ]
    assert spec.rows[0].points == tuple((scope, "relaxed") for scope in SCOPES)
    assert spec.rows[0].operation.identity == (float("inf"), 10**9)


def test_defaults(load):
    spec = load("generate: {types: i32, operations: add}")
    assert spec.namespace == "atomsmith"
    assert spec.targets == load_spec().targets
    assert spec.levels == ("thread", "warp", "block", "scatter")
    assert not spec.flush_subnormals
    assert len(spec.rows[0].points) == len(SCOPES) * len(ORDERS)


def test_a_level_brings_those_below(load):
    assert load("levels: block\ngenerate: {types: i32, operations: add}").levels == (
        "thread",
        "warp",
        "block",
    )


def test_meaningless_combinations_are_left_out(load):
    spec = load(
        "generate: {types: [f32, u32], operations: [load, inc], scopes: block, orders: [release, acquire]}"
    )
    assert {(row.type.name, row.operation.name): len(row.points) for row in spec.rows} == {
        ("f32", "load"): 1,
        ("u32", "load"): 1,
        ("u32", "inc"): 2,
    }


def test_a_cell_needs_only_one_target(load):
    assert len(load("targets: [sm_80, sm_90]\ngenerate: {types: u128, operations: mul}").rows) == 1


def test_types_come_after_those_they_contain(load):
    spec = load(
        "types: {box: {fields: {low: point, high: point}}, point: {fields: {x: f32, y: f32}}}\n"
        "generate: {types: box, operations: exchange}"
    )
    assert [(type_.name, type_.size) for type_ in spec.types[-2:]] == [("point", 8), ("box", 16)]


def test_a_type_and_an_operation_may_share_a_name(load):
    spec = load(
        "types: {best: {fields: {best: u32}}}\noperations: {best: {result: value}}\n"
        "generate: {types: best, operations: best}"
    )
    assert [(row.type.name, row.operation.name) for row in spec.rows] == [("best", "best")]


def test_yaml_booleans_are_names_where_a_name_is_expected(load):
    spec = load(
        "types: {AABB: {fields: {on: u8, no: u8, y: u8, n: u8}}}\ngenerate: {types: AABB, operations: or}"
    )
    assert [member.name for member in spec.types[-1].fields] == ["on", "no", "y", "n"]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("|\n      old  // why\n      + value", "old  // why\n+ value"),
        (">\n      old\n      + value  // why", "old + value  // why"),
        ("'old  // it''s kept'", "old  // it's kept"),
    ],
)
def test_a_comment_that_hides_no_code(load, text, result):
    spec = load(f"generate: {{types: i32, operations: mine}}\noperations:\n  mine:\n    result: {text}\n")
    assert spec.operations[-1].result == result


@pytest.mark.parametrize("include", ["a/b.h", "<a/b.h>", "'\"a/b.h\"'"])
def test_include_with_or_without_its_brackets(load, include):
    spec = load(
        f"types: {{t: {{cpp: T, include: {include}, like: half}}}}\ngenerate: {{types: t, operations: add}}"
    )
    assert spec.types[-1].include == "a/b.h"


SPELLINGS = {
    "float": "f32",
    "double": "f64",
    "half": "f16",
    "__half2": "f16x2",
    "__nv_bfloat16": "bf16",
    "__nv_bfloat162": "bf16x2",
    "int32_t": "i32",
    "std::uint8_t": "u8",
    "unsigned  long long": "u64",
    "size_t": "u64",
    "unsigned __int128": "u128",
    "void *": "ptr",
    "char2": "i8x2",
    "int3": "i32x3",
    "int32": "i32",
    "ulonglong4": "u64x4",
    "double[3]": "f64x3",
    "std::array<std::int16_t, 8>": "i16x8",
    "cuda::std::complex<float>": "complex_f32",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_cpp_type_spelling(load, spelling):
    assert (
        load(f"generate: {{types: '{spelling}', operations: load}}").rows[0].type.name == SPELLINGS[spelling]
    )


def test_other_cpp_spellings(load):
    spec = load(
        "targets: [sm90, 80]\n"
        "generate: {types: u32, operations: [atomicAdd, fetch_min, atomicCAS, op::bit_xor],\n"
        "  scopes: cuda::thread_scope_block, orders: std::memory_order::acq_rel}"
    )
    assert spec.targets == ("sm_90", "sm_80")
    assert [row.operation.name for row in spec.rows] == ["add", "min", "compare_exchange", "xor"]
    assert spec.rows[0].points == (("block", "acq_rel"),)
