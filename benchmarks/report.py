"""Writes the tables and plots of docs/performance.md from the JSON files in benchmarks/results."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

BENCHMARKS = Path(__file__).resolve().parent
# A ratio between this and 1 is within the noise of a run.
LOSS_BELOW = 0.97
LABELS = {"gpu": "", "cuda": "CUDA ", "cpu_threads": "CPU threads: ", "host_compiler": "host compiler "}


@dataclass(frozen=True)
class Cell:
    """One row of the benchmark on one pattern."""

    group: str
    row: str
    pattern: str
    ratio: float
    peer: str
    peer_is_correct: bool
    machine: str

    @property
    def family(self) -> str:
        return self.group.partition("/")[0]


def describe(facts: dict[str, str]) -> str:
    return ", ".join(LABELS.get(name, name + " ") + value for name, value in facts.items())


def read_cell(row: dict[str, Any], measurement: dict[str, Any], machine: str) -> Cell:
    contenders = measurement["contenders"]
    peer = next(entry for entry in contenders if entry["name"] == measurement["best_peer"])
    return Cell(
        group=row["group"],
        row=row["name"],
        pattern=measurement["pattern"],
        ratio=measurement["ratio"],
        peer=peer["name"],
        peer_is_correct=peer["correct"],
        machine=machine,
    )


def read_cells(runs: Iterable[dict[str, Any]]) -> list[Cell]:
    """A later run's row replaces the whole of an earlier one, so that no row mixes machines."""
    latest = {(row["group"], row["name"]): (row, run["facts"]) for run in runs for row in run.get("rows", [])}
    cells = []
    for row, facts in latest.values():
        if not all(measurement["correct"] for measurement in row["measurements"]):
            raise SystemExit(f"{row['group']} {row['name']} gave a wrong result, so it has no speed")
        cells += [read_cell(row, measurement, describe(facts)) for measurement in row["measurements"]]
    return cells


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


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def mean_and_worst(cells: Sequence[Cell]) -> list[str]:
    counted = [cell for cell in cells if cell.pattern != "one"]
    return [f"**{figure(mean(counted))}**" if counted else "", figure(min(cell.ratio for cell in cells))]


def peer_name(cell: Cell) -> str:
    return cell.peer if cell.peer_is_correct else f"{cell.peer} (inexact)"


def peers(cells: Iterable[Cell]) -> str:
    return ", ".join(name for name, _ in Counter(map(peer_name, cells)).most_common())


def table(headings: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    rows = [headings, ["---"] * len(headings), *lines]
    return "\n".join("| " + " | ".join(text.replace("|", r"\|") for text in row) + " |" for row in rows)


def summary(cells: Sequence[Cell]) -> str:
    lines = []
    for family, members in split(cells, lambda cell: cell.family).items():
        groups = split(members, lambda cell: cell.group)
        if len(groups) > 1:
            lines.append([f"**{family}**", *mean_and_worst(members), ""])
        lines += [[name, *mean_and_worst(group), peers(group)] for name, group in groups.items()]
    return table(["Group", "Mean", "Worst", "Best peers"], lines)


def group_section(name: str, cells: Sequence[Cell]) -> str:
    patterns = list(split(cells, lambda cell: cell.pattern))
    lines = []
    for row, members in split(cells, lambda cell: cell.row).items():
        ratios = {cell.pattern: figure(cell.ratio) for cell in members}
        columns = [ratios.get(pattern, "") for pattern in patterns]
        lines.append([row, *columns, *mean_and_worst(members), peers(members)])
    machines = "; ".join(split(cells, lambda cell: cell.machine))
    ratio_table = table(["Row", *patterns, "Mean", "Worst", "Best peers"], lines)
    return f"### {name}\n\nMeasured on: {machines}.\n\n{ratio_table}"


def losses(cells: Sequence[Cell]) -> str:
    """The worst measurement of each group that has a loss."""
    lost = sorted((cell for cell in cells if cell.ratio < LOSS_BELOW), key=lambda cell: cell.ratio)
    count = f"{len(lost)} of {len(cells):,} measurements are below {LOSS_BELOW} of the best peer."
    totals = Counter(cell.group for cell in cells)
    lines = []
    for group, members in split(lost, lambda cell: cell.group).items():
        worst = members[0]
        share = f"{len(members)} of {totals[group]}"
        lines.append([group, share, worst.row, worst.pattern, figure(worst.ratio), peer_name(worst)])
    headings = ["Group", "Losses", "Worst row", "Pattern", "Ratio", "Peer"]
    return f"{count}\n\n{table(headings, lines)}" if lost else count


def plot(family: str, cells: Sequence[Cell], path: Path) -> None:
    """One line for each group, or for each row if there is one group, and a dot for each measurement."""
    lines = split(cells, lambda cell: cell.group)
    if len(lines) == 1:
        lines = split(cells, lambda cell: cell.row)
    height = {cell: y for y, members in enumerate(lines.values()) for cell in members}
    patterns = split(cells, lambda cell: cell.pattern)
    picture = Figure(figsize=(9, 1.8 + 0.5 * len(lines)), layout="constrained")
    axes = picture.subplots()
    for number, (pattern, members) in enumerate(patterns.items()):
        offset = 0.7 * ((number + 0.5) / len(patterns) - 0.5)
        heights = [height[cell] + offset for cell in members]
        axes.scatter([cell.ratio for cell in members], heights, s=14, alpha=0.8, label=pattern)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.set_xlim(min(axes.get_xlim()[0], 0.5), max(axes.get_xlim()[1], 2))
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.set_yticks(range(len(lines)), list(lines))
    axes.set_ylim(len(lines) - 0.5, -0.5)
    axes.set(title=family, xlabel="Our rate over the best peer's")
    axes.grid(axis="x", alpha=0.3)
    picture.legend(loc="outside right upper", frameon=False)
    # No date and no random names, so that the same results give the same file.
    with rc_context({"svg.hashsalt": "atomsmith", "svg.fonttype": "none"}):
        picture.savefig(path, metadata={"Date": None, "Creator": None})


def write_every_row(cells: Sequence[Cell], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    sections = [
        "# Every benchmark row",
        "Our rate over the best peer's. `benchmarks/report.py` writes this page, and "
        f"[Performance](../{folder.name}.md) has the method.",
    ]
    for family, members in split(cells, lambda cell: cell.family).items():
        name = re.sub(r"\W+", "-", family) + ".svg"
        plot(family, members, folder / name)
        sections.append(f"## {family}\n\n![The ratios of the {family} rows]({name})")
        sections += [group_section(*group) for group in split(members, lambda cell: cell.group).items()]
    (folder / "rows.md").write_text("\n\n".join(sections) + "\n")


def compile_times(run: dict[str, Any]) -> str:
    lines = [[step, f"{seconds:.2f}"] for step, seconds in run["cpu_seconds"].items()]
    return f"Measured with {describe(run['facts'])}.\n\n{table(['Step', 'CPU seconds'], lines)}"


def replace_region(page: str, name: str, text: str) -> str:
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    before, _, rest = page.partition(begin)
    _, found, after = rest.partition(end)
    if not found:
        raise SystemExit(f"the page needs the line {begin} and, after it, {end}")
    return f"{before}{begin}\n{text}\n{end}{after}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=Path, default=BENCHMARKS / "results")
    parser.add_argument("--page", type=Path, default=BENCHMARKS.parent / "docs" / "performance.md")
    arguments = parser.parse_args()
    runs = [json.loads(path.read_text()) for path in sorted(arguments.results.glob("*.json"))]
    if not runs:
        parser.error(f"{arguments.results} holds no JSON file")

    regions = {}
    if timings := [run for run in runs if "cpu_seconds" in run]:
        regions["compile-time"] = compile_times(timings[-1])
    if cells := sorted(read_cells(runs), key=lambda cell: cell.group):
        regions["summary"] = summary(cells)
        regions["losses"] = losses(cells)
        write_every_row(cells, arguments.page.with_suffix(""))
    page = arguments.page.read_text()
    for name, text in regions.items():
        page = replace_region(page, name, text)
    arguments.page.write_text(page)


if __name__ == "__main__":
    main()
