"""What hardware offers: the rows of spec/targets/."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, get_args

import yaml

from .resources import data_dir

Space = Literal["global", "shared", "cluster"]
SPACES: tuple[Space, ...] = get_args(Space)


@dataclass(frozen=True)
class Instruction:
    spelling: str
    cpp: str
    operation: str
    types: tuple[str, ...]
    size: int | None
    first_sm: int
    first_toolkit: int
    spaces: tuple[Space, ...]
    loops_in: tuple[Space, ...]
    flushes_in: tuple[Space, ...]


@dataclass(frozen=True)
class Target:
    name: str
    family: str
    sm: int
    toolkit: int
    instructions: tuple[Instruction, ...] = field(compare=False, repr=False)

    @property
    def spaces(self) -> tuple[Space, ...]:
        if self.family == "host":
            return ("global",)
        return SPACES if self.sm >= 90 else ("global", "shared")

    def with_toolkit(self, toolkit: int) -> Target:
        """The same hardware, as an older assembler sees it."""
        known = tuple(row for row in self.instructions if row.first_toolkit <= toolkit)
        return replace(self, toolkit=toolkit, instructions=known)


def _instruction(row: Mapping[str, Any]) -> Instruction:
    return Instruction(
        spelling=row["spelling"],
        cpp=row.get("cpp", row["spelling"].replace(".", "_")),
        operation=row["operation"],
        types=tuple(row.get("types", ())),
        size=row.get("size"),
        first_sm=row.get("from", 0),
        first_toolkit=row.get("toolkit", 0),
        spaces=tuple(row.get("spaces", SPACES)),
        loops_in=tuple(row.get("loops_in", ())),
        flushes_in=tuple(row.get("flushes_in", ())),
    )


@cache
def load_targets() -> Mapping[str, Target]:
    targets = {}
    for path in sorted((data_dir("spec") / "targets").glob("*.yaml")):
        table = yaml.safe_load(path.read_bytes())
        rows = [_instruction(row) for row in table["instructions"]]
        toolkit = max(row.first_toolkit for row in rows)
        for name, sm in table["targets"].items():
            offered = tuple(row for row in rows if row.first_sm <= sm)
            targets[name] = Target(name, table["family"], sm, toolkit, offered)
    return targets
