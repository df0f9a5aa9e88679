"""The measurements as one flat list, and their means."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

from .results import Run


@dataclass(frozen=True)
class Cell:
    """One row of the benchmark on one pattern."""

    group: str
    row: str
    pattern: str
    ratio: float
    peer: str
    peer_is_correct: bool

    @property
    def family(self) -> str:
        return self.group.partition("/")[0]


def read_cell(row: dict[str, Any], measurement: dict[str, Any]) -> Cell:
    contenders = measurement["contenders"]
    peer = next(entry for entry in contenders if entry["name"] == measurement["best_peer"])
    return Cell(
        group=row["group"],
        row=row["name"],
        pattern=measurement["pattern"],
        ratio=measurement["ratio"],
        peer=peer["name"],
        peer_is_correct=peer["correct"],
    )


def read_cells(runs: Iterable[Run]) -> list[Cell]:
    rows = sorted((row for run in runs for row in run.get("rows", [])), key=lambda row: row["group"])
    return [read_cell(row, measurement) for row in rows for measurement in row["measurements"]]


def split(cells: Iterable[Cell], key: Callable[[Cell], str]) -> dict[str, list[Cell]]:
    parts: dict[str, list[Cell]] = {}
    for cell in cells:
        parts.setdefault(key(cell), []).append(cell)
    return parts


def mean(cells: Sequence[Cell]) -> float:
    """A row's patterns weigh alike, as do a group's rows and a family's groups."""
    for key in (lambda cell: cell.group, lambda cell: cell.row):
        parts = split(cells, key)
        if len(parts) > 1:
            return geometric_mean(mean(part) for part in parts.values())
    return geometric_mean(cell.ratio for cell in cells)
