"""Spells the spec's types and operations in C++."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .model import Adapted, Complex, Operation, Scalar, Spec, Struct, Type, Vector, layout_of, scalars_of
from .plan import row_name
from .values import components

_KINDS = {"bool": "boolean", "signed": "signed_integer", "unsigned": "unsigned_integer", "float": "floating"}


@dataclass(frozen=True)
class Identity:
    prefix: str
    parameter: str
    value: str


@dataclass(frozen=True)
class Tag:
    tag: str
    row: str
    family: str
    laws: str
    merge: str
    has_identity: bool
    results: tuple[str, ...]
    identities: tuple[Identity, ...]


def format_name(type_: Type) -> str:
    """With an underscore where the name could be a keyword, or hide a member of the format."""
    return type_.name + "_" * (type_.name == "bool" or isinstance(type_, Struct | Adapted))


def _format(type_: Type) -> str:
    if isinstance(type_, Vector):
        return f"detail::vector_of<{format_name(type_.element)}, {type_.lanes}>"
    if isinstance(type_, Complex):
        return f"detail::complex_of<{type_.element.name}>"
    if isinstance(type_, Scalar):
        return (
            f"detail::scalar<detail::kind::{_KINDS.get(type_.kind, type_.kind)}, {type_.size}, {type_.cpp}>"
        )
    layout = layout_of(type_)
    return _format(layout) if layout else f"detail::record<{type_.size}>"


def format_definitions(types: Iterable[Type]) -> list[str]:
    """A user's type gets a format of its own, so that it has cells of its own."""
    return [
        f"struct {format_name(type_)} : {_format(type_)} {{}};"
        if isinstance(type_, Struct | Adapted)
        else f"using {format_name(type_)} = {_format(type_)};"
        for type_ in dict.fromkeys(types)
    ]


def qualified_name(type_: Type, namespace: str) -> str:
    """Of any type but a complex one, which the library does not declare."""
    if isinstance(type_, Vector):
        return f"{namespace}::vector<{qualified_name(type_.element, namespace)}, {type_.lanes}>"
    if not isinstance(type_, Scalar):
        return f"{namespace}::{type_.name}"
    is_ours = type_.size == 16 or (type_.kind == "float" and type_.size == 2)
    return f"{namespace}::{type_.cpp}" if is_ours else type_.cpp


def expression(operation: Operation) -> str:
    """What a user's operation returns. It gets lines of its own, in case it ends in a comment."""
    text = (operation.result or "").strip().removesuffix(";")
    return f"T{text}\n      " if text.startswith("{") else f"static_cast<T>(\n      {text}\n  )"


def _identity(operation: Operation, type_: Type) -> Identity:
    assert operation.identity is not None and not isinstance(operation.identity, str)
    pairs = zip(components(operation.identity, type_), scalars_of(type_), strict=True)
    image = b"".join(bits.to_bytes(scalar.size, "little") for bits, scalar in pairs)
    size = min(type_.size, 8)
    words = [hex(int.from_bytes(image[at : at + size], "little")) for at in range(0, type_.size, size)]
    value = f"array<detail::word<{size}>, {len(words)}>{{{{{', '.join(words)}}}}}"
    return Identity("", f"detail::formats::{format_name(type_)}*", value)


def tag(spec: Spec, operation: Operation) -> Tag:
    family, results, identities = "move", [], []
    if operation.is_user_defined:
        family, results = "user", [f"spec_results::result_of_{operation.name}(old, value)"]
        if operation.identity is not None:
            identities = [_identity(operation, row.type) for row in spec.rows if row.operation == operation]
    elif operation.result:
        family, results = "stock", [operation.result]
        if operation.identity is not None:
            identities = [Identity("template <class T>\n  ", "", str(operation.identity))]
    return Tag(
        tag=operation.tag,
        row=row_name(operation),
        family=family,
        laws=" | ".join(f"detail::law::{law}" for law in sorted(operation.laws)) or "detail::law::none",
        merge=f"op::{operation.inverse_of or operation.tag}",
        has_identity=bool(identities),
        results=tuple(results),
        identities=tuple(identities),
    )
