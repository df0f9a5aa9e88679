"""Each mistake is reported once, on its own line, with its cause."""

import pytest

ADD = "generate: {types: i32, operations: add}\n"
OWN = "generate: {types: u8, operations: mine}\n"


def with_type(definition):
    return f"{ADD}types:\n  {definition}\n"


def with_operation(*lines):
    return f"{OWN}operations:\n  mine:\n" + "".join(f"    {line}\n" for line in lines)


def entry(*lines):
    return "generate:\n  - " + "\n    ".join(lines) + "\n"


CASES = {
    "empty": ("", 1, "empty"),
    "only comments": ("# nothing\n---\n", 1, "empty"),
    "not a mapping": ("- a\n", 1, "not a list"),
    "no generate": ("namespace: a\n", 1, "`generate` is missing"),
    "empty generate": ("namespace: a\ngenerate: []\n", 2, "empty"),
    "empty value": (f"{ADD}namespace:\n", 2, "`namespace` is empty"),
    "two documents": (f"{ADD}---\n{ADD}", 3, "second YAML document"),
    "unknown key": (f"{ADD}namespce: a\n", 2, "did you mean 'namespace'"),
    "misspelt required key": (entry("types: i32", "operation: add"), 3, "did you mean 'operations'"),
    "duplicate key": (f"namespace: a\n{ADD}namespace: b\n", 3, "first on line 1"),
    "tab": ("generate:\n\t- {types: i32, operations: add}\n", 2, "tab"),
    "unclosed bracket": ("generate:\n  - types: [i32\n    operations: add\n", 3, "starts on line 2"),
    "Markdown fence": (f"```yaml\n{ADD}```\n", 1, "Markdown fence"),
    "tight colon": (f"namespace:mine\n{ADD}", 1, "space after the colon"),
    "tight colon in an entry": (entry("types: i32", "operations:add"), 3, "space after the colon"),
    "tight colon in braces": (with_type("t: {fields: {x:f32, y:f32}}"), 3, "space after the colon"),
    "undefined alias": (f"{ADD}targets: *mine\n", 2, "&mine"),
    "recursive alias": (f"{ADD}targets: &a [*a]\n", 2, "complete &a"),
    "control character": (f"{ADD}# \0\n", 2, "UTF-8"),
    "escape out of range": (ADD + 'namespace: "\\UFFFFFFFF"\n', 2, "not valid YAML"),
    "unprintable result": (with_operation('result: "old \\ud800"'), 4, "cannot be printed"),
    "UTF-16": (ADD.encode("utf-16"), 1, "UTF-8"),
    "type": (entry("operations: add", "types:", "- i32", "- flaot"), 5, "did you mean 'float'"),
    "upper-case type": (entry("types: F32", "operations: add"), 2, "did you mean 'f32'"),
    "list without brackets": (entry("types: i32, f32", "operations: add"), 2, "[brackets]"),
    "operation": (entry("types: i32", "operations: exchagne"), 3, "did you mean 'exchange'"),
    "scope": (entry("types: i32", "operations: add", "scopes: devise"), 4, "did you mean 'device'"),
    "order": (entry("types: i32", "operations: add", "orders: consume"), 4, "one of relaxed, acquire"),
    "target": (f"{ADD}targets: [sm_900x]\n", 2, "did you mean 'sm_90'"),
    "level": (f"{ADD}levels: [wrap]\n", 2, "did you mean 'warp'"),
    "subnormals": (f"{ADD}subnormals: no\n", 2, "keep, flush"),
    "vector of pointers": (entry("types: ptrx2", "operations: load"), 2, "not ptr"),
    "keyword namespace": (f"{ADD}namespace: class\n", 2, "keyword"),
    "nested namespace": (f"{ADD}namespace: a::b\n", 2, "not a C++ identifier"),
    "path as namespace": (f"{ADD}namespace: ../up\n", 2, "not a C++ identifier"),
    "std namespace": (f"{ADD}namespace: std\n", 2, "taken"),
    "detail namespace": (f"{ADD}namespace: detail\n", 2, "library uses"),
    "accented name": (with_type("café: {fields: {a: u32}}"), 3, "ASCII"),
    "reserved name": (with_type("_Mine: {fields: {a: u32}}"), 3, "reserves"),
    "macro field": (with_type("t: {fields: {errno: u32}}"), 3, "macro"),
    "keyword field": (with_type("t: {fields: {new: u32}}"), 3, "keyword"),
    "stock type": (with_type("f32x2: {fields: {a: u32}}"), 3, "stock type"),
    "library type": (with_type("atomic: {fields: {a: u32}}"), 3, "library uses"),
    "function as type": (with_type("fetch_add: {fields: {a: u32}}"), 3, "clash"),
    "stock operation": (f"{ADD}operations:\n  bit_and: {{result: old}}\n", 3, "stock operation"),
    "update": (f"{ADD}operations:\n  update: {{result: old}}\n", 3, "library uses"),
    "inner padding": (with_type("t: {fields: {a: u16, b: u32, c: u16}}"), 3, "order the fields as b, a, c"),
    "tail padding": (with_type("t: {fields: {a: f64, b: u32}}"), 3, "4 bytes of padding after `b`"),
    "padding before a vector": (with_type("t: {fields: {a: f32, b: f32x2}}"), 3, "`spare: u32`"),
    "no fields": (with_type("t: {fields: {}}"), 3, "needs a field"),
    "recursive": (with_type("t: {fields: {next: t}}"), 3, "t -> t"),
    "mutually recursive": (with_type("a: {fields: {x: b}}\n  b: {fields: {x: a}}"), 4, "a -> b -> a"),
    "fields and like": (with_type("t: {fields: {a: u32}, like: u32}"), 3, "keep one way"),
    "no like": (with_type("t: {cpp: my::t}"), 3, "`like` is missing"),
    "like a struct": (with_type("s: {fields: {a: u32}}\n  t: {cpp: T, like: s}"), 4, "stock type"),
    "adapted twice": (
        with_type("s: {cpp: T, like: f16}\n  t: {cpp: '::T', like: f16}"),
        4,
        "already adapted",
    ),
    "stock-only key": (with_type("t: {kind: float}"), 3, "unknown key 'kind'"),
    "code in cpp": (with_type("t: {cpp: 'a; int b', like: f16}"), 3, "not a C++ type name"),
    "comment in cpp": (with_type("t: {cpp: 'a /* b', like: f16}"), 3, "not a C++ type name"),
    "line in include": (with_type('t: {cpp: a, include: "a.h>\\n#error", like: f16}'), 3, "not a header"),
    "no result": (with_operation("laws: commutative"), 3, "`result` is missing"),
    "statement": (with_operation("result: return old;"), 4, "no `return`"),
    "unquoted conditional": (with_operation("result: old < value ? old : value"), 4, "put it in quotes"),
    "unquoted braces": (with_operation("result: {old}"), 4, "put it in quotes"),
    "unquoted not": (with_operation("result: !old && value"), 4, "put it in quotes"),
    "unquoted double not": (with_operation("result: !!value + old"), 4, "put it in quotes"),
    "unquoted comma": (f"{OWN}operations:\n  mine: {{result: max(old, value)}}\n", 3, "cuts at a comma"),
    "comment in joined lines": (
        with_operation("result: >-", "  old  // why", "  + value"),
        4,
        "hides the rest",
    ),
    "law": (with_operation("result: old", "laws: [comutative]"), 5, "did you mean 'commutative'"),
    "identity in C++": (with_operation("result: old", "identity: T::zero()"), 5, "not a number"),
    "identity range": (with_operation("result: old", "identity: 256"), 5, "0 to 255"),
    "identity shape": (with_operation("result: old", "identity: [1, 2]"), 5, "2 items"),
    "octal": (with_operation("result: old", "identity: 010"), 5, "octal"),
    "example range": (
        with_operation("result: old", "examples:", "- {old: 1, value: -1, result: 1}"),
        6,
        "-1",
    ),
    "example key": (
        with_operation("result: old", "examples:", "- {old: 1, value: 1}"),
        6,
        "`result` is missing",
    ),
    "type with no cell": (entry("operations: inc", "types:", "- u32", "- f32"), 5, "f32 gets no cell"),
    "operation with no cell": (entry("types: f32", "operations: [add, inc]"), 3, "inc is for unsigned"),
    "order with no cell": (
        entry("types: i32", "operations: load", "orders: [relaxed, release]"),
        4,
        "release gets",
    ),
    "release load": (
        entry("types: i32", "operations: load", "orders: release"),
        4,
        "relaxed, acquire, seq_cst",
    ),
    "12-byte swap": (entry("types: f32x3", "operations: compare_exchange"), 3, "f32x3 has 12"),
    "no target": ("targets: sm_80\n" + entry("types: u128", "operations: mul"), 3, "sm_90"),
    "too wide": (
        "operations: {mine: {result: old}}\n" + entry("types: f64x3", "operations: mine"),
        3,
        "not 24",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_mistake(mistakes, case):
    content, line, cause = CASES[case]
    [(found_line, message)] = mistakes(content)
    assert cause in message
    assert found_line == line


def test_all_mistakes_come_at_once_in_line_order(mistakes):
    found = mistakes(
        "generate:\n"
        "  - {types: [i33, padded], operations: [add]}\n"
        "  - {types: [f32], operations: [inc]}\n"
        "namespace: int\n"
        "namespace: again\n"
        "types:\n"
        "  padded: {fields: {a: u8, b: u32}}\n"
        "colour: blue\n"
    )
    assert [line for line, _ in found] == [2, 3, 4, 5, 7, 8]


def test_every_line_indented_with_a_tab_is_named(mistakes):
    assert [line for line, _ in mistakes("generate:\n\ttypes: i32\n\toperations: add\n")] == [2, 3]


@pytest.mark.parametrize("name", ["absent.yaml", "."])
def test_unreadable_spec(atomsmith, tmp_path, name):
    status, _, errors = atomsmith("generate", tmp_path / name, "-o", tmp_path / "out")
    assert status == 2
    assert errors.startswith(f"{tmp_path / name}:1: cannot read")


def test_bad_spec_exits_2_and_writes_nothing(atomsmith, write_spec, tmp_path):
    spec = write_spec(f"{ADD}targets: sm_9\n")
    status, output, errors = atomsmith("generate", spec, "-o", tmp_path / "out")
    assert (status, output) == (2, "")
    assert errors.startswith(f"{spec}:2: ")
    assert not (tmp_path / "out").exists()
