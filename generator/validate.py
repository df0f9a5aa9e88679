"""The mistakes that show only once the parts of a spec are put together."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from . import values
from .lower import lower
from .mistakes import Mistakes
from .model import Location, Operation, Product, Spec, Type, Value, has_meaning, layout_of
from .targets import load_targets

# An entry of `generate`, and the line of each type, operation and order that it names.
Mention = tuple[Product, Mapping[tuple[str, str], Location]]


def check_mentions(spec: Spec, mentions: Sequence[Mention], mistakes: Mistakes) -> None:
    """A name must get a cell from some entry, and an entry must give a cell to some name."""
    used = {("type", row.type.name) for row in spec.rows}
    used |= {("operation", row.operation.name) for row in spec.rows}
    used |= {("order", order) for row in spec.rows for _, order in row.points}
    for entry, lines in mentions:
        pairs = [pair for pair in product(entry.types, entry.operations) if has_meaning(*pair)]
        if any(order in operation.orders for _, operation in pairs for order in entry.orders):
            for (what, name), where in lines.items():
                if (what, name) not in used:
                    mistakes.add(where, f"{name} gets no cell: {_why_unused(what, name, entry)}")
        else:
            what, name = ("order", entry.orders[0]) if pairs else ("operation", entry.operations[0].name)
            mistakes.add(lines[what, name], f"this entry gives no cell: {_why_unused(what, name, entry)}")


def _why_unused(what: str, name: str, entry: Product) -> str:
    types = [type_ for type_ in entry.types if what != "type" or type_.name == name]
    operations = [
        operation for operation in entry.operations if what != "operation" or operation.name == name
    ]
    for type_, operation in product(types, operations):
        if has_meaning(type_, operation):
            return valid_orders(operation)
    return why_meaningless(types[0], operations[0])


def why_meaningless(type_: Type, operation: Operation) -> str:
    if not operation.kinds:
        return f"{operation.name} needs a size of 1, 2, 4, 8 or 16 bytes, and {type_.name} has {type_.size}"
    if layout_of(type_) is None:
        return f"{operation.name} needs fields of one number type; define an operation for {type_.name}"
    return f"{operation.name} is for {', '.join(sorted(operation.kinds))} types, and {type_.name} is not one"


def valid_orders(operation: Operation) -> str:
    return f"the order of a {operation.name} is one of {', '.join(operation.orders)}"


def check_rows(spec: Spec, mistakes: Mistakes) -> None:
    entries = {
        (type_, op): entry for entry in spec.products for type_ in entry.types for op in entry.operations
    }
    targets = [load_targets()[name] for name in reversed(spec.targets)]
    for row in spec.rows:
        type_, operation = row.type, row.operation
        for where, what, value in _values(operation):
            try:
                values.components(value, type_)
            except ValueError as error:
                mistakes.add(where, f"{what} does not fit {type_.name}: {error}")
        forms = ((target, returns) for target in targets for returns in (True, False))
        if targets and all(
            lower(spec, type_, operation, t, returns=r).kind == "unsupported" for t, r in forms
        ):
            why = lower(spec, type_, operation, targets[0]).why
            message = f"no target in this spec can do {operation.name} on {type_.name}: {why}"
            mistakes.add(entries[type_, operation].where, message)


def _values(operation: Operation) -> Iterator[tuple[Location, str, Value]]:
    if operation.identity is not None and not isinstance(operation.identity, str):
        yield operation.identity_where or operation.where, "the identity", operation.identity
    for example in operation.examples:
        yield example.where, "the example's `old`", example.old
        yield example.where, "the example's `value`", example.value
        yield example.where, "the example's `result`", example.result
