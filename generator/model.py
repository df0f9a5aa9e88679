"""What a spec asks for, as immutable values. Nothing here knows about hardware."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Literal, get_args

Scope = Literal["thread", "block", "cluster", "device", "system"]
Order = Literal["relaxed", "acquire", "release", "acq_rel", "seq_cst"]
Kind = Literal["bool", "signed", "unsigned", "pointer", "float", "complex"]
Law = Literal["associative", "commutative", "idempotent"]
Level = Literal["thread", "warp", "block", "scatter", "compat"]

SCOPES: tuple[Scope, ...] = get_args(Scope)
ORDERS: tuple[Order, ...] = get_args(Order)
LOAD_ORDERS: tuple[Order, ...] = ("relaxed", "acquire", "seq_cst")
STORE_ORDERS: tuple[Order, ...] = ("relaxed", "release", "seq_cst")
WORD_SIZES = (1, 2, 4, 8, 16)


@dataclass(frozen=True)
class Location:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Scalar:
    name: str
    kind: Kind
    size: int
    cpp: str  # as spelled inside the generated namespace


@dataclass(frozen=True)
class Vector:
    element: Scalar
    lanes: int

    @property
    def name(self) -> str:
        return f"{self.element.name}x{self.lanes}"

    @property
    def size(self) -> int:
        return self.element.size * self.lanes


@dataclass(frozen=True)
class Complex:
    element: Scalar

    @property
    def name(self) -> str:
        return f"complex_{self.element.name}"

    @property
    def size(self) -> int:
        return self.element.size * 2


Layout = Scalar | Vector | Complex


@dataclass(frozen=True)
class Adapted:
    """An existing C++ type that has the bits of a stock one."""

    name: str
    cpp: str
    include: str | None
    like: Layout
    where: Location = field(compare=False)

    @property
    def size(self) -> int:
        return self.like.size


@dataclass(frozen=True)
class Field:
    name: str
    type: Type


@dataclass(frozen=True)
class Struct:
    """A new struct, free of padding."""

    name: str
    fields: tuple[Field, ...]
    where: Location = field(compare=False)

    @cached_property
    def size(self) -> int:
        return sum(member.type.size for member in self.fields)


Type = Layout | Adapted | Struct

# A value from the spec, checked against no type yet: a number, or a (nested) list of components.
Value = bool | int | float | tuple["Value", ...]


@dataclass(frozen=True)
class Example:
    old: Value
    value: Value
    result: Value
    where: Location = field(compare=False)


@dataclass(frozen=True)
class Operation:
    name: str
    where: Location = field(compare=False)
    result: str | None = None  # C++; absent for load, store, exchange and compare_exchange
    laws: frozenset[Law] = frozenset()
    identity: Value | str | None = None  # a stock operation's is C++, as it depends on the type
    examples: tuple[Example, ...] = ()
    kinds: frozenset[Kind] = frozenset()  # stock arithmetic only: where it has a meaning
    inverse_of: str | None = None  # stock only: operands combine by that operation, as sub's do by add
    identity_where: Location | None = field(default=None, compare=False)

    @property
    def moves_bits(self) -> bool:
        return self.result is None

    @property
    def is_user_defined(self) -> bool:
        return not self.moves_bits and not self.kinds

    @property
    def tag(self) -> str:
        """Its name in C++, where three of the stock names are keywords."""
        return f"bit_{self.name}" if self.name in ("and", "or", "xor") else self.name

    @property
    def orders(self) -> tuple[Order, ...]:
        return {"load": LOAD_ORDERS, "store": STORE_ORDERS}.get(self.name, ORDERS)


@dataclass(frozen=True)
class Product:
    """One entry of `generate`."""

    types: tuple[Type, ...]
    operations: tuple[Operation, ...]
    scopes: tuple[Scope, ...]
    orders: tuple[Order, ...]
    where: Location = field(compare=False)


@dataclass(frozen=True)
class Row:
    """The cells of one type and operation."""

    type: Type
    operation: Operation
    points: tuple[tuple[Scope, Order], ...]


@dataclass(frozen=True)
class Spec:
    namespace: str
    targets: tuple[str, ...]
    levels: tuple[Level, ...]  # closed downwards: scatter brings block, warp and thread
    flush_subnormals: bool
    coarse_grained: bool  # AMD GPUs will be given no other memory
    types: tuple[Type, ...]  # the stock scalars, then the spec's own, each after those it contains
    operations: tuple[Operation, ...]  # all the stock ones, then the spec's own
    products: tuple[Product, ...]

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        """Every combination that has a meaning, in the order of first mention."""
        found: dict[tuple[Type, Operation], set[tuple[Scope, Order]]] = {}
        for entry in self.products:
            for type_, operation in product(entry.types, entry.operations):
                orders = [order for order in entry.orders if order in operation.orders]
                if orders and has_meaning(type_, operation):
                    found.setdefault((type_, operation), set()).update(product(entry.scopes, orders))
        return tuple(
            Row(type_, operation, tuple(point for point in product(SCOPES, ORDERS) if point in points))
            for (type_, operation), points in found.items()
        )


def scalars_of(type_: Type) -> tuple[Scalar, ...]:
    """The components of a type, in memory order."""
    if isinstance(type_, Scalar):
        return (type_,)
    if isinstance(type_, Adapted):
        return scalars_of(type_.like)
    if isinstance(type_, Struct):
        return tuple(scalar for member in type_.fields for scalar in scalars_of(member.type))
    return (type_.element,) * (type_.size // type_.element.size)


def layout_of(type_: Type) -> Layout | None:
    """The stock type whose arithmetic applies. A struct has one when its components are all alike."""
    if isinstance(type_, Adapted):
        return type_.like
    if not isinstance(type_, Struct):
        return type_
    first, *rest = scalars_of(type_)
    if any(scalar != first for scalar in rest) or first.kind == "pointer":
        return None
    return Vector(first, len(rest) + 1) if rest else first


def alignment(type_: Type) -> int:
    """Of a struct, or of one of its fields."""
    if isinstance(type_, Struct) and type_.size not in WORD_SIZES:
        return max(alignment(member.type) for member in type_.fields)
    if isinstance(type_, Vector) and type_.size.bit_count() > 1:
        return type_.element.size
    return min(type_.size, WORD_SIZES[-1])


def kind_of(layout: Layout) -> Kind:
    return "complex" if isinstance(layout, Complex) else scalars_of(layout)[0].kind


def has_meaning(type_: Type, operation: Operation) -> bool:
    layout = layout_of(type_)
    if operation.kinds:
        return layout is not None and kind_of(layout) in operation.kinds
    if operation.name == "compare_exchange":
        return type_.size in WORD_SIZES
    return True
