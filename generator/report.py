"""The lowerings as people and scripts read them: `explain`, `matrix` and the rows of lowering.md."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .lower import Lowering, lower
from .model import STORE_ORDERS, Operation, Order, Scope, Spec, Type
from .targets import Instruction, Target, load_targets


@dataclass(frozen=True)
class Line:
    """A lowering, and the targets, calls and address spaces that have it."""

    targets: str
    calls: str
    spaces: str
    lowering: Lowering

    @property
    def atomicity(self) -> str:
        if self.lowering.kind == "unsupported":
            return ""
        return "whole" if self.lowering.whole else "per component"

    @property
    def instructions(self) -> str:
        return _spell(self.lowering.instructions)


def _spell(rows: Sequence[Instruction]) -> str:
    return ", ".join(dict.fromkeys(row.spelling for row in rows))


def _calls(operation: Operation, order: Order) -> dict[str, bool]:
    if operation.moves_bits:
        return {operation.name: True}
    discarding = {f"store_{operation.name}": False} if order in STORE_ORDERS else {}
    return {f"fetch_{operation.name}": True, **discarding}


def lines(
    spec: Spec, type_: Type, operation: Operation, targets: Sequence[Target], order: Order = "relaxed"
) -> list[Line]:
    """Every lowering of a row, with the targets, calls and spaces that agree merged."""
    by_target: dict[tuple[str, str, Lowering], list[str]] = {}
    for target in targets:
        by_call: dict[tuple[str, Lowering], list[str]] = {}
        for call, returns in _calls(operation, order).items():
            by_space: dict[Lowering, list[str]] = {}
            for space in target.spaces:
                found = lower(spec, type_, operation, target, space=space, returns=returns)
                by_space.setdefault(found, []).append("system-scope global" if space == "system" else space)
            for found, spaces in by_space.items():
                by_call.setdefault(("all" if len(by_space) == 1 else ", ".join(spaces), found), []).append(
                    call
                )
        for (where, found), calls in by_call.items():
            by_target.setdefault((", ".join(calls), where, found), []).append(target.name)
    return [
        Line(", ".join(names), calls, spaces, found) for (calls, spaces, found), names in by_target.items()
    ]


def _synchronisation(target: Target, operation: Operation, scope: Scope, order: Order) -> str:
    if target.family == "host":
        return f"__ATOMIC_{order.upper()}; the host has one scope"
    if target.family == "hip":
        level = {"thread": "workgroup", "block": "workgroup", "system": "system"}.get(scope, "agent")
        before = {"release": "release", "acq_rel": "release", "seq_cst": "seq_cst"}.get(order)
        acquires = order not in ("relaxed", "release") and operation.name != "store"
        steps = [f"{before} fence"] * bool(before) + ["relaxed access"] + ["acquire fence"] * acquires
        return f"{', then '.join(steps)}, at {level} scope"
    cluster = "cluster" if "cluster" in target.spaces else "gpu"
    level = {"thread": "cta", "block": "cta", "cluster": cluster, "device": "gpu", "system": "sys"}[scope]
    if order != "seq_cst":
        return f".{order}.{level}"
    after = "relaxed" if operation.name == "store" else "acquire"
    return f"fence.sc.{level}, then .{after}.{level}" + ("" if operation.moves_bits else " (red: .relaxed)")


def explain(
    spec: Spec, type_: Type, operation: Operation, scope: Scope, order: Order, target: str | None
) -> str:
    groups: dict[tuple[str, ...], list[str]] = {}
    for name in (target,) if target else spec.targets:
        hardware = load_targets()[name]
        text = [f"  ordering: {_synchronisation(hardware, operation, scope, order)}"]
        for line in lines(spec, type_, operation, [hardware], order):
            found = line.lowering
            where = "any" if line.spaces == "all" else line.spaces
            text.append(f"  {line.calls} in {where} memory: {found.kind}")
            facts = {
                "instructions": line.instructions,
                "on rare paths": _spell(found.fallbacks),
                "atomicity": line.atomicity,
                "why": found.why,
            }
            text += [f"    {label}: {fact}" for label, fact in facts.items() if fact]
        groups.setdefault(tuple(text), []).append(name)
    title = f"{type_.name} {operation.name}, {scope} scope, {order}"
    return "\n".join(
        [title, *(f"\n{', '.join(names)}\n" + "\n".join(text) for text, names in groups.items())]
    )


def matrix(spec: Spec) -> Iterator[dict[str, str]]:
    for row in spec.rows:
        for name in spec.targets:
            target = load_targets()[name]
            kinds = {at: lower(spec, row.type, row.operation, target, space=at).kind for at in target.spaces}
            for scope, order in row.points:
                yield {
                    "type": row.type.name,
                    "operation": row.operation.name,
                    "scope": scope,
                    "order": order,
                    "target": name,
                    "lowering": kinds[target.global_space(scope)],
                }
