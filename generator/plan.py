"""Arranges lowerings as the tables that the headers hold, so that the templates decide nothing."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from .lower import loop_of, lower
from .model import WORD_SIZES, Operation, Spec, Type
from .needs import operations_by_type
from .targets import Instruction, Target, load_targets


@dataclass(frozen=True)
class Table:
    type: Type
    lines: tuple[str, ...]  # an alias for each operation, under preprocessor conditions where they differ


@dataclass(frozen=True)
class Family:
    listed: str  # a preprocessor condition: the spec lists the target being compiled
    tables: tuple[Table, ...]
    names: frozenset[str]  # of the strategies and instructions that the tables use
    instructions: tuple[Instruction, ...]


def row_name(operation: Operation) -> str:
    """An operation's alias in a table, where a user's name must not hide a strategy."""
    return f"user_{operation.name}" if operation.is_user_defined else operation.tag


def _either(chooser: str, first: str, second: str) -> str:
    return first if first == second else f"{chooser}<{first}, {second}>"


def _row_strategy(spec: Spec, type_: Type, operation: Operation, target: Target) -> str:
    def by_space(returns: bool) -> str:
        found = {
            space: lower(spec, type_, operation, target, space=space, returns=returns).strategy
            for space in target.spaces
        }
        in_global = _either("if_system_scope", found.get("system", found["global"]), found["global"])
        shared, cluster = found.get("shared", in_global), found.get("cluster", in_global)
        if cluster == shared:
            return _either("if_global", in_global, shared)
        nearby = _either("if_shared", shared, in_global)
        return nearby if cluster == in_global else _either("if_remote", cluster, nearby)

    return _either("if_result_used", by_space(returns=True), by_space(returns=False))


def _ladder(variants: Sequence[Target], strategy_of: Callable[[Target], str], prefix: str) -> dict[str, str]:
    """The fewest conditions, best first, that give each architecture and toolkit its own strategy."""
    rungs: list[tuple[Target, str]] = []
    for variant in variants:
        reached = (text for rung, text in rungs if rung.sm <= variant.sm and rung.toolkit <= variant.toolkit)
        if (strategy := strategy_of(variant)) != next(reached, None):
            rungs.insert(0, (variant, strategy))
    floor, branches = rungs[-1][0], {}
    for rung, strategy in rungs:
        tests = [f"{prefix}_SM >= {rung.sm}"] * (rung.sm > floor.sm)
        tests += [f"{prefix}_TOOLKIT >= {rung.toolkit}"] * (rung.toolkit > floor.toolkit)
        branches[" && ".join(tests)] = strategy
    return branches


def _any_of(targets: Sequence[Target]) -> str:
    return " || ".join(f"defined(__{target.name}__)" for target in targets)


def _by_name(targets: Sequence[Target], strategy_of: Callable[[Target], str]) -> dict[str, str]:
    """AMD's architectures are no ladder: a later one may lack what an earlier one has."""
    alike: dict[str, list[Target]] = {}
    for target in targets:
        alike.setdefault(strategy_of(target), []).append(target)
    return {_any_of(members): strategy for strategy, members in alike.items()}


def _directives(conditions: Sequence[str]) -> list[str]:
    return [*(f"#{'elif' if i else 'if'} {test}" for i, test in enumerate(conditions[:-1])), "#else"]


def _table(spec: Spec, type_: Type, operations: Sequence[Operation], variants: Sequence[Target]) -> Table:
    rows: dict[str, Callable[[Target], str]] = {}
    if type_.size in WORD_SIZES:
        rows["loop"] = lambda target: loop_of(spec, type_, target).strategy
    rows |= {row_name(operation): partial(_row_strategy, spec, type_, operation) for operation in operations}
    # Rows with the same conditions share one #if.
    groups: dict[tuple[str, ...], list[tuple[str, list[str]]]] = {}
    for name, strategy_of in rows.items():
        if variants[0].family == "hip":
            branches = _by_name(variants, strategy_of)
        else:
            branches = _ladder(variants, strategy_of, spec.namespace.upper())
        groups.setdefault(tuple(branches), []).append((name, list(branches.values())))
    lines = []
    for conditions, members in groups.items():
        is_ladder = len(conditions) > 1
        for index, directive in enumerate(_directives(conditions)):
            lines += [directive] * is_ladder + [
                f"  using {name} = {texts[index]};" for name, texts in members
            ]
        lines += ["#endif"] * is_ladder
    return Table(type_, tuple(lines))


def targets_of(spec: Spec, family: str) -> list[Target]:
    listed = (load_targets()[name] for name in spec.targets)
    return sorted((target for target in listed if target.family == family), key=lambda target: target.sm)


def plan_family(spec: Spec, family: str) -> Family:
    """One table for each type, for every listed target of a family that has any, oldest toolkit included."""
    targets = targets_of(spec, family)
    offered = targets[-1].instructions
    toolkits = sorted({row.first_toolkit for row in offered})
    distinct: dict[tuple[Instruction, ...], Target] = {}
    for variant in (target.with_toolkit(toolkit) for target in targets for toolkit in toolkits):
        distinct.setdefault(variant.instructions, variant)
    variants = targets if family == "hip" else list(distinct.values())
    tables = tuple(
        _table(spec, type_, list(operations), variants)
        for type_, operations in operations_by_type(spec).items()
    )
    names = frozenset(re.findall(r"\w+", " ".join(line for table in tables for line in table.lines)))
    prefix = spec.namespace.upper()
    listed = {
        "ptx": f"defined({prefix}_SM) && {prefix}_SM >= {targets[0].sm}",
        "hip": f"defined({prefix}_AMD) && ({_any_of(targets)})",
        "host": f"!defined({prefix}_DEVICE_PASS)",
    }[family]
    return Family(listed, tables, names, tuple(row for row in offered if row.cpp in names))
