"""Reads a spec into the model, and reports every mistake in it."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import get_args

from .document import Node, read_document
from .mistakes import quoted
from .model import ORDERS, SCOPES, Level, Operation, Product, Spec
from .names import find_word, objection
from .parse_operations import read_operation
from .parse_types import Types
from .shapes import Reader
from .stock import stock_operations, stock_spec_path, stock_targets
from .targets import load_targets
from .validate import Mention, check_mentions, check_rows

MAX_CELLS = 500_000  # counting every scope and order, since each pair costs as much as a full one
LEVELS: tuple[Level, ...] = get_args(Level)
DEFAULT_LEVELS = LEVELS[:-1]
SPEC_KEYS = ("namespace", "targets", "levels", "subnormals", "amd_memory", "types", "operations", "generate")
PRODUCT_KEYS = ("types", "operations", "scopes", "orders")
SUBNORMALS = ("keep", "flush")
AMD_MEMORY = ("any", "coarse_grained")


def load_spec(path: Path | None = None) -> Spec:
    """The spec in a file, or the stock one. Raises SpecError."""
    read = Reader()
    found = read.keys(read_document(path or stock_spec_path(), read.mistakes), SPEC_KEYS, ["generate"])
    namespace = read.text(found.get("namespace"), _namespace)
    targets = read.words(found.get("targets") or stock_targets(), load_targets(), "target")
    levels = read.words(found.get("levels"), LEVELS, "level") or DEFAULT_LEVELS
    subnormals = read.text(found.get("subnormals"), partial(find_word, known=SUBNORMALS, what="choice"))
    memory = read.text(found.get("amd_memory"), partial(find_word, known=AMD_MEMORY, what="choice"))
    types = Types(read, read.entries(found.get("types")))
    operations = _operations(read, read.entries(found.get("operations")))
    mentions = _products(read, found.get("generate"), types, operations)
    spec = Spec(
        namespace=namespace or "atomsmith",
        targets=tuple(targets),
        levels=LEVELS[: max(map(LEVELS.index, levels)) + 1],
        flush_subnormals=subnormals == "flush",
        coarse_grained=memory == "coarse_grained",
        types=tuple(types.known.values()),
        operations=tuple(operations.values()),
        products=tuple(entry for entry, _ in mentions),
    )
    check_mentions(spec, [(entry, lines) for entry, lines in mentions if lines], read.mistakes)
    check_rows(spec, read.mistakes)
    read.mistakes.raise_any()
    return spec


def _namespace(name: str) -> str:
    if message := objection(name, "namespace"):
        raise ValueError(message)
    return name


def _operations(read: Reader, definitions: Mapping[str, Node]) -> dict[str, Operation]:
    """The stock ones, then the spec's own."""
    operations = {operation.name: operation for operation in stock_operations()}
    taken = {spelling for stock in operations.values() for spelling in (stock.name, stock.tag)}
    for name, node in definitions.items():
        operation = read_operation(read, name, node, is_stock=False)
        if name in taken:
            read.mistakes.add(node.key_where, f"{quoted(name)} is a stock operation; choose another name")
        else:
            read.check_name(name, "operation", node)
            operations[name] = operation
    return operations


def _products(
    read: Reader, node: Node | None, types: Types, operations: Mapping[str, Operation]
) -> list[Mention]:
    mentions = []
    cells = 0
    for item in read.items(node):
        entry, lines = _product(read, item, types, operations)
        cells += len(entry.types) * len(entry.operations) * len(SCOPES) * len(ORDERS)
        if cells > MAX_CELLS:
            raise read.mistakes.fatal(
                item.where, f"the spec is over the limit of {MAX_CELLS:,} cells; split it"
            )
        mentions.append((entry, lines))
    return mentions


def _product(read: Reader, node: Node, types: Types, operations: Mapping[str, Operation]) -> Mention:
    """A faulty entry gets no lines, so that the cells which it lacks are not reported too."""
    mistakes_before = read.mistakes.count
    found = read.keys(node, PRODUCT_KEYS, ["types", "operations"])
    named_types = [(types.find(item), item.where) for item in read.items(found.get("types"))]
    named_operations = read.words(found.get("operations"), operations, "operation")
    orders = read.words(found.get("orders"), ORDERS, "order")
    entry = Product(
        types=tuple(dict.fromkeys(type_ for type_, _ in named_types if type_)),
        operations=tuple(operations[name] for name in named_operations),
        scopes=tuple(read.words(found.get("scopes"), SCOPES, "scope")) or SCOPES,
        orders=tuple(orders) or ORDERS,
        where=node.where,
    )
    if read.mistakes.count > mistakes_before or not all(type_ for type_, _ in named_types):
        return entry, {}
    lines = {("type", type_.name): where for type_, where in named_types if type_}
    lines |= {("operation", name): where for name, where in named_operations.items()}
    lines |= {("order", name): where for name, where in orders.items()}
    return entry, lines
