"""The Markdown tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .cells import Cell, mean, split
from .results import Run

# A ratio between this and 1 is within the noise of a run.
LOSS_BELOW = 0.97
LABELS = {"gpu": "", "cuda": "CUDA ", "cpu_threads": "CPU threads: ", "host_compiler": "host compiler "}


class Headline(NamedTuple):
    what: str
    peer: str
    group: str  # or a whole family
    row: str = ""  # or every row

    def covers(self, cell: Cell) -> bool:
        return self.group in (cell.group, cell.family) and self.row in (cell.row, "")


HEADLINES = (
    Headline("Operations that CUDA has", "its intrinsics", "native"),
    Headline("`store_max` on `float`", "`cuda::atomic_ref`", "headline", "f32 store_max"),
    Headline("`store_add` on `float4`", "four `atomicAdd`s", "headline", "f32x4 store_add"),
    Headline(
        "Operations that CUDA lacks",
        "the best of `cuda::atomic_ref`, CUDA's overloads and a CAS loop",
        "emulated",
    ),
    Headline(
        "`warp::store_add` on 1, 3 and 9 doubles", "match on the address, then add", "warp/beside matching"
    ),
    Headline(
        "Scatter: sum of `float`, 64-bit indices",
        "PyTorch's faster call",
        "pytorch/scalars, int64 index",
        "f32 add",
    ),
    Headline("Scatter: sum of rows, f32 and bf16", "PyTorch's `index_add_`", "pytorch/rows"),
    Headline("Scatter: reproducible sum", "PyTorch's deterministic mode", "pytorch/reproducible"),
    Headline("Application workloads, on their own inputs", "the usual technique of each", "workloads"),
)


def describe(facts: dict[str, str]) -> str:
    return ", ".join(LABELS.get(name, name + " ") + value for name, value in facts.items())


def figure(value: float, digits: int = 3) -> str:
    return f"{value:.0f}" if value >= 10 ** (digits - 1) else f"{value:#.{digits}g}".rstrip(".")


def counted_in_mean(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.pattern != "one"]


def mean_and_worst(cells: Sequence[Cell]) -> list[str]:
    counted = counted_in_mean(cells)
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
    ratio_table = table(["Row", *patterns, "Mean", "Worst", "Best peers"], lines)
    return f"### {name}\n\n{ratio_table}"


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


def headlines(cells: Sequence[Cell]) -> str:
    lines = []
    for headline in HEADLINES:
        figures = ["not measured", ""]
        if covered := list(filter(headline.covers, cells)):
            ratios = mean(counted_in_mean(covered)), min(cell.ratio for cell in covered)
            figures = [figure(ratio, digits=2) + "x" for ratio in ratios]
        lines.append([headline.what, headline.peer, *figures])
    return table(["What", "Peer", "Mean", "Worst"], lines)


def provenance(runs: Mapping[str, Run]) -> str:
    lines = [
        [f"{part}.json", describe(run["facts"]), run.get("date", ""), run.get("library", "")]
        for part, run in runs.items()
    ]
    return table(["Results", "Measured with", "Date", "Digest of the library"], lines)


def compile_times(run: Run) -> str:
    lines = [[step, f"{seconds:.2f}"] for step, seconds in run["cpu_seconds"].items()]
    return f"Measured with {describe(run['facts'])}.\n\n{table(['Step', 'CPU seconds'], lines)}"
