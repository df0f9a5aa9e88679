"""The writing half: the marked regions of README.md and docs/performance.md, and docs/performance/."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import tables
from .cells import Cell, read_cells, split
from .results import ReportError, Run

PLOTS = "docs/performance"


def families(cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    return split(cells, lambda cell: cell.family)


def plot_name(family: str) -> str:
    return re.sub(r"\W+", "-", family) + ".svg"


def with_regions(page: Path, regions: Mapping[str, str]) -> str:
    text = page.read_text(encoding="utf-8")
    for name, content in regions.items():
        begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
        before, _, rest = text.partition(begin)
        _, found, after = rest.partition(end)
        if not found:
            raise ReportError(f"{page} needs the line {begin} and, after it, {end}")
        text = f"{before}{begin}\n{content}\n{end}{after}"
    return text


def headline_region(runs: Mapping[str, Run], cells: Sequence[Cell]) -> str:
    gpus = dict.fromkeys(run["facts"]["gpu"] for run in runs.values() if "gpu" in run["facts"])
    parts = [tables.headlines(cells), f"GPU: {' and '.join(gpus) or 'none'}."]
    if "emulated" in families(cells):
        parts.append(
            f"![Each measurement of the operations that CUDA lacks]({PLOTS}/{plot_name('emulated')})"
        )
    return "\n\n".join(parts)


def every_row(runs: Mapping[str, Run], cells: Sequence[Cell]) -> str:
    sections = [
        "# Every benchmark row",
        "Our rate over the best peer's. `./dev report` writes this page, and "
        "[Performance](../performance.md) has the method.",
        tables.provenance(runs),
    ]
    for family, members in families(cells).items():
        sections.append(f"## {family}\n\n![The ratios of the {family} rows]({plot_name(family)})")
        sections += [tables.group_section(*item) for item in split(members, lambda cell: cell.group).items()]
    return "\n\n".join(sections) + "\n"


def markdown(runs: Mapping[str, Run], root: Path) -> dict[Path, str]:
    """What each page should hold. No figure outlives the results that it came from."""
    cells = read_cells(runs.values())
    timings = runs.get("compile_time")
    regions = {
        "summary": tables.summary(cells),
        "losses": tables.losses(cells),
        "compile-time": tables.compile_times(timings) if timings else "Not measured.",
    }
    readme, performance = root / "README.md", root / "docs" / "performance.md"
    return {
        readme: with_regions(readme, {"headlines": headline_region(runs, cells)}),
        performance: with_regions(performance, regions),
        root / PLOTS / "rows.md": every_row(runs, cells),
    }


def write(runs: Mapping[str, Run], root: Path) -> None:
    from .plots import svg  # the one use of matplotlib

    files = markdown(runs, root)
    for family, cells in families(read_cells(runs.values())).items():
        files[root / PLOTS / plot_name(family)] = svg(cells)
    (root / PLOTS).mkdir(exist_ok=True)
    for stale in set((root / PLOTS).glob("*.svg")) - files.keys():
        stale.unlink()
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
