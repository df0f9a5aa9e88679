"""The rows that the headers need beside the spec's own. Users cannot call them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .lower import piece_widths
from .model import Complex, Operation, Scalar, Spec, Type, Vector, layout_of, scalars_of

_Need = tuple[Type, Operation]


def _pieces(type_: Type, operation: Operation) -> Iterator[Type]:
    """The narrower types that a vector splits into, or the pair that a 16-bit float is added as."""
    layout = layout_of(type_)
    if layout is None or operation.is_user_defined or operation.name == "compare_exchange":
        return
    if isinstance(layout, Scalar):
        if operation.name == "add" and layout.kind == "float" and layout.size == 2:
            yield from (layout, Vector(layout, 2))
    elif not (isinstance(layout, Complex) and operation.name in ("mul", "div")):
        yield layout.element
        if isinstance(layout, Vector):
            yield from (Vector(layout.element, width) for width in reversed(piece_widths(layout)))


def _for_upper_levels(spec: Spec, type_: Type, operation: Operation, merge: Operation) -> Iterator[_Need]:
    """Partial results are kept in 32 bits or in fixed point, and rows are added 16 bytes at a time."""
    types = {stock.name: stock for stock in spec.types}
    operations = {stock.name: stock for stock in spec.operations}
    yield types["u32"], operations["add"]
    if "scatter" in spec.levels:
        yield types["u32"], operations["max"]
    if operation.is_user_defined or operation.moves_bits:
        return
    scalar = scalars_of(type_)[0]
    yield type_, merge
    if scalar.size < 4 and "associative" in merge.laws and scalar.kind != "bool":
        yield types[f"{'f' if scalar.kind == 'float' else scalar.name[0]}32"], merge
    if "scatter" in spec.levels and scalar.kind == "float" and merge.name == "add":
        yield types["u128"], merge
        if scalar.size <= 4:
            yield Vector(scalar, 16 // scalar.size), operation
            yield Vector(scalars_of(types["f32"])[0], 4), merge


def operations_by_type(spec: Spec) -> dict[Type, dict[Operation, None]]:
    by_name = {operation.name: operation for operation in spec.operations}

    def merge_of(operation: Operation) -> Operation:
        return by_name[operation.inverse_of or operation.name]

    wanted: dict[_Need, None] = dict.fromkeys((row.type, row.operation) for row in spec.rows)
    if "block" in spec.levels:
        for row in spec.rows:
            wanted |= dict.fromkeys(_for_upper_levels(spec, row.type, row.operation, merge_of(row.operation)))
    needed: dict[Type, dict[Operation, None]] = {}
    for type_, operation in wanted:
        for piece in _pieces(type_, operation):
            # The pieces of a negated add are adds.
            needed.setdefault(piece, {}).update(dict.fromkeys((operation, merge_of(operation))))
        needed.setdefault(type_, {})[operation] = None
    return needed


def defined_operations(spec: Spec) -> set[Operation]:
    """Those that have a row, and those that they are written in terms of, as sub is of add."""
    with_rows = {operation for operations in operations_by_type(spec).values() for operation in operations}
    named = {operation.inverse_of for operation in with_rows}
    named |= {
        name for operation in with_rows for name in re.findall(r"(\w+)::identity", str(operation.identity))
    }
    return with_rows | {operation for operation in spec.operations if operation.name in named}
