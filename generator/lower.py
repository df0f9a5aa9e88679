"""Which lowering wins: an ordered list of pure rules. Each names a strategy in detail/strategies/."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from .model import (
    WORD_SIZES,
    Complex,
    Layout,
    Operation,
    Scalar,
    Spec,
    Struct,
    Type,
    Vector,
    layout_of,
    scalars_of,
)
from .targets import Instruction, Space, Target

LoweringKind = Literal["native", "rewrite", "masked", "split", "cas", "unsupported"]

_BITWISE = ("and", "or", "xor")
_SYNONYMS = {"fminimum_num": "min", "fmaximum_num": "max"}
_ON_BOOL = {"add": "or", "max": "or", "mul": "and", "min": "and"}
_USER = "user-defined"
_LOADS_FIRST = "a relaxed store_ loads first, and skips a write that changes nothing"


@dataclass(frozen=True)
class Lowering:
    kind: LoweringKind
    strategy: str  # a C++ type, in which `loop` is the type's own compare-and-swap loop
    why: str
    instructions: tuple[Instruction, ...] = ()
    fallbacks: tuple[Instruction, ...] = ()  # those of rare paths
    whole: bool = True  # atomic as a whole, and not per component
    loops: bool = False  # the common path may be the library's loop


@dataclass(frozen=True)
class Query:
    """All that a rule may look at. Order never changes the lowering, and scope only by way of `space`."""

    layout: Layout | None
    size: int
    operation: str
    divisible: bool  # components may be updated one at a time
    may_widen: bool  # the object may be reached through its aligned 32-bit word
    flush_subnormals: bool
    coarse_grained: bool
    target: Target
    space: Space
    returns: bool

    def find(self, operation: str, *, type_name: str = "", size: int = 0) -> Instruction | None:
        for row in self.target.instructions:
            fits = row.size == size or type_name in row.types
            is_safe = self.coarse_grained or self.space not in row.unsafe_in
            if row.operation == operation and fits and self.space in row.spaces and is_safe:
                return row
        return None

    @property
    def scalar(self) -> Scalar | None:
        return self.layout if isinstance(self.layout, Scalar) else None

    @property
    def loop_instructions(self) -> tuple[Instruction, ...]:
        """The load and the compare-and-swap that cover the object, or nothing."""
        exact = self.find("compare_exchange", size=self.size)
        widen = self.size <= 2 and (exact is None or (self.may_widen and bool(exact.loops_in)))
        size = 4 if widen else self.size
        load, swap = self.find("load", size=size), self.find("compare_exchange", size=size)
        return (load, swap) if load and swap else ()

    @property
    def is_widened(self) -> bool:
        return any(row.size != self.size for row in self.loop_instructions)


def _strategy(name: str, *arguments: Instruction | str) -> str:
    return f"{name}<{', '.join(a if isinstance(a, str) else a.cpp for a in arguments)}>"


def _unless_settled(query: Query, update: Lowering) -> Lowering:
    return replace(
        update,
        strategy=_strategy("unless_settled", "loop", update.strategy),
        why=f"{update.why}; {_LOADS_FIRST}",
        fallbacks=tuple(dict.fromkeys((*query.loop_instructions[:1], *update.fallbacks))),
    )


def _compare_exchange(query: Query) -> Lowering | None:
    if query.operation != "compare_exchange" or not query.loop_instructions:
        return None
    load, swap = query.loop_instructions
    if query.is_widened:
        why = "compares within the aligned word, again if only a neighbour changed"
        return Lowering("masked", "loop", why, (load, swap))
    if query.space in swap.loops_in:
        return Lowering("masked", "loop", "ptxas expands it to a loop on the aligned word", (swap,))
    return Lowering("native", "loop", "one instruction", (swap,))


def _one_instruction(query: Query) -> Lowering | None:
    name = query.layout.name if query.layout else ""
    row = query.find(query.operation, type_name=name, size=query.size)
    # The library's loop combines lanes and backs off; one that ptxas writes does neither.
    if row is None or "global" in row.loops_in:
        return None
    whole = row.size is not None or query.scalar is not None
    if query.space not in row.flushes_in or query.flush_subnormals:
        return Lowering("native", _strategy("native", row), "one instruction", (row,), whole=whole)
    why = "one instruction, unless an operand is below 2^-101, where flushing could show: then the loop"
    rest = _probed_loop(query) if query.scalar else _one_by_one(query)
    narrower = _narrower_adds(query)
    strategy = _strategy("guarded_add", row, rest.strategy, *narrower)
    fallbacks = tuple(dict.fromkeys((*narrower, *rest.instructions, *rest.fallbacks)))
    return Lowering("rewrite", strategy, why, (row,), fallbacks, whole)


def _narrower_adds(query: Query) -> list[Instruction]:
    """The instructions that add half of a vector, a quarter, and so on."""
    if not isinstance(query.layout, Vector):
        return []
    element = query.layout.element
    parts: list[Layout] = [*(Vector(element, width) for width in piece_widths(query.layout)), element]
    return [row for part in parts if (row := query.find("add", type_name=part.name))]


def _add_of_negation(query: Query) -> Lowering | None:
    if query.operation != "sub":
        return None
    add = _lower(replace(query, operation="add"))
    if add.strategy in ("loop", "split") or add.kind == "unsupported":
        return None
    kind = "rewrite" if add.kind == "native" else add.kind
    why = f"adds the negation: {add.why}"
    return replace(add, kind=kind, strategy=_strategy("negated", add.strategy), why=why)


def _integer_order(query: Query) -> Lowering | None:
    is_extreme = query.operation in ("min", "max", "fminimum", "fmaximum")
    if not is_extreme or not query.scalar or query.scalar.kind != "float":
        return None
    signed, unsigned = f"i{query.size * 8}", f"u{query.size * 8}"
    greatest = query.operation in ("max", "fmaximum")
    forward, backward = ("max", "min") if greatest else ("min", "max")
    if_positive, if_negative = query.find(forward, type_name=signed), query.find(backward, type_name=unsigned)
    keeping_nan = query.find("max", type_name=unsigned if greatest else signed)
    if not (if_positive and if_negative and keeping_nan):
        return None
    extreme = "extreme::greatest" if greatest else "extreme::least"
    by_sign = _strategy("by_sign", if_positive, if_negative)
    if query.operation == forward:
        text = _strategy("integer_order", extreme, by_sign, "loop")
        why = "orders the bits as integers; a stored NaN may take the loop"
        ordered = Lowering("rewrite", text, why, (if_positive, if_negative), query.loop_instructions)
        return _unless_settled(query, ordered)
    text = _strategy("integer_order_keeping_nan", extreme, keeping_nan, by_sign, "loop")
    sign = "negative" if greatest else "positive"
    why = f"orders the bits as integers; the loop serves where either value is {sign}; {_LOADS_FIRST}"
    return Lowering("rewrite", text, why, (keeping_nan,), query.loop_instructions)


def _masked(query: Query) -> Lowering | None:
    if not query.may_widen:
        return None
    if query.operation in _BITWISE and (row := query.find(query.operation, size=4)):
        neighbours = "fill::ones" if query.operation == "and" else "fill::zeros"
        why = "one instruction on the aligned word, with the neighbours masked"
        masked = Lowering("masked", _strategy("masked", row, neighbours), why, (row,))
        return masked if query.operation == "xor" else _unless_settled(query, masked)
    if query.operation == "add" and query.scalar and (row := query.find("add", type_name="u32")):
        why = "the word's own add at the top of the word, where the carry falls off; elsewhere the loop"
        rows = (row, *query.loop_instructions)
        return Lowering("masked", _strategy("masked_add", row, "loop"), why, rows, loops=True)
    return None


def _add_with_carry(query: Query) -> Lowering | None:
    if query.returns or query.operation != "add" or not query.scalar or query.size != 16:
        return None
    row = query.find("add", type_name="u64")
    if row is None:
        return None
    return Lowering("split", _strategy("carry_add", row), "two adds and a carry", (row,), whole=False)


def piece_widths(layout: Vector) -> list[int]:
    """The lane counts of the narrower vectors that a split may use, widest first."""
    return [width for width in (16, 8, 4, 2) if width < layout.lanes and width * layout.element.size <= 16]


def _pieces(query: Query) -> list[Lowering]:
    """The narrower cells, widest first, that cover a vector: as detail/strategies/split.hpp picks them."""
    assert isinstance(query.layout, Vector)
    element, left, pieces = query.layout.element, query.layout.lanes, []
    for width in (*piece_widths(query.layout), 1):
        layout = Vector(element, width) if width > 1 else element
        part = replace(query, layout=layout, size=layout.size, divisible=width > 1)
        piece = _lower(replace(part, may_widen=_may_widen(layout)))
        if left >= width and piece.strategy != "split":
            pieces.append(piece)
            left %= width
    return pieces


def _split(query: Query) -> Lowering:
    pieces = _pieces(query)
    if unsupported := [piece for piece in pieces if piece.kind == "unsupported"]:
        return unsupported[0]
    return Lowering(
        "split",
        "split",
        f"piece by piece ({', '.join(dict.fromkeys(piece.kind for piece in pieces))})",
        tuple(dict.fromkeys(row for piece in pieces for row in piece.instructions)),
        tuple(dict.fromkeys(row for piece in pieces for row in piece.fallbacks)),
        whole=False,
        loops=any(piece.loops for piece in pieces),
    )


def _one_by_one(query: Query) -> Lowering:
    assert isinstance(query.layout, Vector)
    element = query.layout.element
    component = _lower(replace(query, layout=element, size=element.size, divisible=False))
    return replace(component, strategy="one_by_one", whole=False)


def _split_unless_one_loop_serves(query: Query) -> Lowering | None:
    if not query.divisible:
        return None
    # Another block's shared memory follows the block's own, so that a split is one in every space.
    loops = _split(replace(query, space="shared") if query.space == "cluster" else query).loops
    return None if loops and query.loop_instructions else _split(query)


def _plain_loop(query: Query) -> Lowering:
    why = "no instruction does it"
    if not query.coarse_grained and query.target.family == "hip" and query.space != "shared":
        trusting = _lower(replace(query, coarse_grained=True))
        why += "" if trusting.loops else " on every kind of memory (see `amd_memory`)"
    why += ": a compare-and-swap loop" + (" on the aligned word" if query.is_widened else "")
    return Lowering("cas", "loop", why, query.loop_instructions, loops=True)


def _probed_loop(query: Query) -> Lowering:
    probe = query.find("or", size=4)
    if probe is None:
        return _plain_loop(query)
    why = "an or of zero settles an update that changes nothing; others take the loop"
    rows = (probe, *query.loop_instructions)
    return Lowering("cas", _strategy("probed", probe, "loop"), why, rows, loops=True)


def _loop(query: Query) -> Lowering | None:
    if not query.loop_instructions:
        return None
    if query.operation in ("min", "max") and query.is_widened:
        return _probed_loop(query)
    return _plain_loop(query)


def _unsupported(query: Query) -> Lowering:
    if query.size == 16:
        lack = "AMD GPUs lack" if query.target.family == "hip" else "came with sm_90"
        return Lowering("unsupported", "unsupported", f"needs a 16-byte atomic, which {lack}")
    why = f"must be atomic as a whole, which needs 1, 2, 4, 8 or 16 bytes and not {query.size}"
    return Lowering("unsupported", "unsupported", why)


_RULES: tuple[Callable[[Query], Lowering | None], ...] = (
    _compare_exchange,
    _one_instruction,
    _add_of_negation,
    _integer_order,
    _masked,
    _add_with_carry,
    _split_unless_one_loop_serves,
    _loop,
)


@cache
def _lower(query: Query) -> Lowering:
    return next((found for rule in _RULES if (found := rule(query))), None) or _unsupported(query)


def _may_widen(type_: Type) -> bool:
    scalars = scalars_of(type_)
    return type_.size <= 2 and all(scalar.kind != "float" for scalar in scalars)


def _query(spec: Spec, type_: Type, operation: str, target: Target, space: Space, returns: bool) -> Query:
    layout = layout_of(type_)
    whole = operation in (_USER, "compare_exchange")
    if isinstance(layout, Complex):
        whole = whole or operation in ("mul", "div")
        layout = Vector(layout.element, 2)
    if isinstance(type_, Struct) and type_.size in WORD_SIZES:
        whole = whole or operation in ("load", "store", "exchange")
    if layout and scalars_of(layout)[0].kind == "bool":
        operation = _ON_BOOL.get(operation, operation)
    return Query(
        layout=None if whole else layout,
        size=type_.size,
        operation=_SYNONYMS.get(operation, operation),
        divisible=not whole and isinstance(layout, Vector),
        may_widen=_may_widen(type_),
        flush_subnormals=spec.flush_subnormals,
        coarse_grained=spec.coarse_grained,
        target=target,
        space=space,
        returns=returns,
    )


def lower(
    spec: Spec,
    type_: Type,
    operation: Operation,
    target: Target,
    *,
    space: Space = "global",
    returns: bool = True,
) -> Lowering:
    """The lowering of `fetch_OP` in one address space, or of `store_OP` when nothing is returned."""
    name = _USER if operation.is_user_defined else operation.name
    found = _lower(_query(spec, type_, name, target, space, returns))
    hidden = [row.spelling for row in found.instructions if space in row.loops_in]
    if not hidden or name == "compare_exchange":
        return found
    why = f"{found.why}; ptxas expands {' and '.join(hidden)} to a compare-and-swap loop"
    return replace(found, kind="cas" if found.kind == "native" else found.kind, why=why)


def loop_of(spec: Spec, type_: Type, target: Target) -> Lowering:
    """The compare-and-swap loop over a whole object, which the other strategies call `loop`."""
    found = _lower(_query(spec, type_, _USER, target, "global", returns=True))
    if found.kind == "unsupported":
        return found
    return replace(found, strategy=_strategy("cas_loop", *found.instructions))
