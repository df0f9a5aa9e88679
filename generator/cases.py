"""The generated tests: for each type, a list of calls and a description for the hand-written harness."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .declarations import expression, qualified_name
from .lower import lower
from .model import (
    SCOPES,
    Adapted,
    Complex,
    Row,
    Scalar,
    Spec,
    Struct,
    Type,
    Value,
    layout_of,
    scalars_of,
)
from .plan import targets_of
from .render import render_template
from .resources import data_dir
from .targets import Target
from .values import components

_NO_ARCHITECTURE = 9999
_CUDA_VECTORS = {
    "i8": "char",
    "u8": "uchar",
    "i16": "short",
    "u16": "ushort",
    "i32": "int",
    "u32": "uint",
    "i64": "longlong",
    "u64": "ulonglong",
    "f32": "float",
    "f64": "double",
}


@dataclass(frozen=True)
class Spelling:
    cpp: str
    includes: tuple[str, ...] = ()


_CUDA_HALVES = {
    "f16": Spelling("__half", ("cuda_fp16.h",)),
    "f16x2": Spelling("__half2", ("cuda_fp16.h",)),
    "bf16": Spelling("__nv_bfloat16", ("cuda_bf16.h",)),
    "bf16x2": Spelling("__nv_bfloat162", ("cuda_bf16.h",)),
}


def _spell_on_host(spec: Spec, type_: Type) -> Spelling:
    if isinstance(type_, Complex):
        return Spelling(f"std::complex<{type_.element.cpp}>", ("complex",))
    if isinstance(type_, Scalar) and type_.kind == "pointer":
        return Spelling("int*")  # elements wider than a byte, so that a difference must be scaled
    return Spelling(qualified_name(type_, spec.namespace))


def spell_on_device(spec: Spec, type_: Type) -> Spelling:
    """CUDA's own type, where it has one."""
    if isinstance(type_, Adapted | Struct):
        return _spell_on_host(spec, type_)
    if isinstance(type_, Complex):
        return Spelling(f"cuda::std::complex<{type_.element.cpp}>", ("cuda/std/complex",))
    if isinstance(type_, Scalar) or type_.element.name not in _CUDA_VECTORS or type_.lanes > 4:
        return _CUDA_HALVES.get(type_.name, _spell_on_host(spec, type_))
    return Spelling(f"{_CUDA_VECTORS[type_.element.name]}{type_.lanes}")


def _spell_on_amd(spec: Spec, type_: Type) -> Spelling:
    """HIP's own type, where every release has one."""
    cuda = spell_on_device(spec, type_)
    if "cuda_fp16.h" in cuda.includes:
        return Spelling(cuda.cpp, ("hip/hip_fp16.h",))
    return _spell_on_host(spec, type_) if cuda.includes else cuda


def _layout_assertions(type_: Type) -> Iterator[str]:
    offset = 0
    for member in type_.fields if isinstance(type_, Struct) else ():
        yield f"__builtin_offsetof(Tested, {member.name}) == {offset}"
        offset += member.type.size


def _can_do(spec: Spec, row: Row, target: Target, returns: bool) -> bool:
    return lower(spec, row.type, row.operation, target, returns=returns).kind != "unsupported"


def _first_sm(spec: Spec, row: Row, *, returns: bool) -> int:
    for target in targets_of(spec, "ptx"):
        if _can_do(spec, row, target, returns):
            return target.sm
    return _NO_ARCHITECTURE


def _forms(spec: Spec, row: Row) -> str:
    """The cells of a row, less those that the architecture being compiled cannot do."""
    forms = "every_point"
    if len(row.points) < len(SCOPES) * len(row.operation.orders):
        forms = f"({' | '.join(f'point(Scope::{scope}, Order::{order})' for scope, order in row.points)})"
    fetch, store = _first_sm(spec, row, returns=True), _first_sm(spec, row, returns=False)
    oldest = min((target.sm for target in targets_of(spec, "ptx")), default=_NO_ARCHITECTURE)
    forms += "" if fetch == store == oldest else f" & from_sm({fetch}, {store})"
    on_amd = [
        all(_can_do(spec, row, target, returns) for target in targets_of(spec, "hip"))
        for returns in (True, False)
    ]
    return forms if all(on_amd) else f"{forms} & on_amd({', '.join(map(str, on_amd)).lower()})"


def _literal(value: Value | str, type_: Type) -> str:
    assert not isinstance(value, str), "only stock operations give C++ as a value"
    words = (divmod(bits, 1 << 64) for bits in components(value, type_))
    return (
        f"Value{{{', '.join(f'wide({high:#x}, {low:#x})' if high else f'{low:#x}' for high, low in words)}}}"
    )


def _claims(number: int, row: Row) -> dict[str, object]:
    operation = row.operation
    return {
        "number": number,
        "name": operation.name,
        "laws": ", ".join(f"Law::{law}" for law in sorted(operation.laws)),
        "identity": "std::nullopt" if operation.identity is None else _literal(operation.identity, row.type),
        "examples": [
            ", ".join(_literal(value, row.type) for value in (example.old, example.value, example.result))
            for example in operation.examples
        ],
    }


def _row(spec: Spec, number: int, row: Row) -> dict[str, object]:
    operation = row.operation
    user_defined = operation.is_user_defined
    return {
        "number": number,
        "name": operation.name,
        "operand": "Difference" if operation.name in ("add", "sub") else "Same",
        "forms": _forms(spec, row),
        "model": f"Operation::user_defined, &user_operation_{number}"
        if user_defined
        else f"Operation::{operation.tag}",
    }


def _type(spec: Spec, type_: Type, rows: dict[int, Row]) -> dict[str, object]:
    described = {number: _row(spec, number, row) for number, row in rows.items()}
    return {
        "name": type_.name,
        "size": type_.size,
        "host": _spell_on_host(spec, type_),
        "device": spell_on_device(spec, type_),
        "amd": _spell_on_amd(spec, type_),
        "layout": list(_layout_assertions(type_)),
        "shape": "complex" if isinstance(layout_of(type_), Complex) else "plain",
        "components": ", ".join(
            f"scalar::{'boolean' if scalar.kind == 'bool' else scalar.name}" for scalar in scalars_of(type_)
        ),
        "rows": list(described.values()),
        "updates": [described[number] for number, row in rows.items() if not row.operation.moves_bits],
        "claims": [_claims(number, row) for number, row in rows.items() if row.operation.is_user_defined],
    }


def render_tests(spec: Spec) -> dict[str, str]:
    """Text by relative path."""
    rows_by_type: dict[Type, dict[int, Row]] = {}
    for number, row in enumerate(spec.rows):
        rows_by_type.setdefault(row.type, {})[number] = row
    types = [_type(spec, type_, rows) for type_, rows in rows_by_type.items()]
    context = {
        "types": types,
        "host_types": types if targets_of(spec, "host") else [],
        "device_types": types if targets_of(spec, "ptx") else [],
        "hip_types": types if targets_of(spec, "hip") else [],
        "user_operations": [(op.name, expression(op)) for op in spec.operations if op.is_user_defined],
        "subnormals": "flush" if spec.flush_subnormals else "keep",
    }

    harness = sorted(path.name for path in (data_dir("templates") / "tests" / "harness").iterdir())
    files = {f"tests/harness/{name}": render_template(f"tests/harness/{name}", spec) for name in harness}
    for name in ("CMakeLists.txt", "types.hpp", "host_cases.cpp", "device_cases.cpp"):
        files[f"tests/{name}"] = render_template(f"tests/{name}.j2", spec, **context)
    for described in types:
        files[f"tests/cells/{described['name']}.cpp"] = render_template(
            "tests/cells.cpp.j2", spec, type=described
        )
    return files
