"""What hardware offers: the rows of spec/targets/."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

import yaml

from .resources import data_dir

# `system` is global memory at system scope, where AMD GPUs have fewer instructions.
Space = Literal["global", "shared", "cluster", "system"]
SPACES: Mapping[str, tuple[Space, ...]] = {
    "ptx": ("global", "shared", "cluster"),
    "hip": ("global", "shared", "system"),
    "host": ("global",),
}


@dataclass(frozen=True)
class Instruction:
    spelling: str
    cpp: str
    operation: str
    types: tuple[str, ...]
    size: int | None
    first_toolkit: int
    spaces: tuple[Space, ...]
    loops_in: tuple[Space, ...]
    flushes_in: tuple[Space, ...]
    unsafe_in: tuple[Space, ...] = field(compare=False)


@dataclass(frozen=True)
class Target:
    name: str
    family: str
    sm: int
    toolkit: int
    instructions: tuple[Instruction, ...] = field(compare=False, repr=False)

    @property
    def spaces(self) -> tuple[Space, ...]:
        return tuple(space for space in SPACES[self.family] if space != "cluster" or self.sm >= 90)

    def global_space(self, scope: str) -> Space:
        return "system" if scope == "system" and "system" in self.spaces else "global"

    def with_toolkit(self, toolkit: int) -> Target:
        """The same hardware, as an older assembler sees it."""
        known = tuple(row for row in self.instructions if row.first_toolkit <= toolkit)
        return replace(self, toolkit=toolkit, instructions=known)


def _instruction(row: Mapping[str, Any], family: str, target: str) -> Instruction:
    return Instruction(
        spelling=row["spelling"],
        cpp=row.get("cpp", row["spelling"].replace(".", "_")),
        operation=row["operation"],
        types=tuple(row.get("types", ())),
        size=row.get("size"),
        first_toolkit=row.get("toolkit", 0),
        spaces=tuple(row.get("spaces", SPACES[family])),
        loops_in=tuple(row.get("loops_in", ())),
        flushes_in=tuple(row.get("flushes_in", ())),
        unsafe_in=tuple(row.get("unsafe_in", {}).get(target, ())),
    )


@cache
def load_targets() -> Mapping[str, Target]:
    targets = {}
    for path in sorted((data_dir("spec") / "targets").glob("*.yaml")):
        table = yaml.safe_load(path.read_bytes())
        family, rows = table["family"], table["instructions"]
        toolkit = max(row.get("toolkit", 0) for row in rows)
        for name in table["targets"]:
            sm = int(name.removeprefix("sm_")) if family == "ptx" else 0
            offered = (row for row in rows if row.get("from", 0) <= sm and name in row.get("only", [name]))
            instructions = tuple(_instruction(row, family, name) for row in offered)
            targets[name] = Target(name, family, sm, toolkit, instructions)
    return targets
