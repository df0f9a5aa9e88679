"""One picture for each family, with a dot for each measurement."""

import io
import math
from collections.abc import Sequence

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, NullLocator

from .cells import Cell, split

# These keep their looks from one picture to the next.
USUAL_PATTERNS = ("one", "hot256", "zipf", "runs16", "mesh", "uniform", "linear")
MARKERS = "osD^vPX<>*"
LINE_INCHES = 0.42
LEGEND_ENTRY_INCHES = 0.2


def patterns_of(cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    return split(cells, lambda cell: cell.pattern)


def panels_of(cells: Sequence[Cell]) -> list[list[Cell]]:
    """Groups share a panel, and so a legend, only where they have a pattern in common."""
    panels: list[list[Cell]] = []
    for group in split(cells, lambda cell: cell.group).values():
        for panel in panels:
            if patterns_of(panel).keys() & patterns_of(group).keys():
                panel += group
                break
        else:
            panels.append(group)
    return panels


def lines_of(panel: Sequence[Cell]) -> tuple[str, dict[str, list[Cell]]]:
    """The title, and a line for each group, or for each row if there is one group."""
    groups = split(panel, lambda cell: cell.group.partition("/")[2])
    if len(groups) > 1:
        return panel[0].family, groups
    return panel[0].group, split(panel, lambda cell: cell.row)


def panel_inches(panel: Sequence[Cell]) -> float:
    _, lines = lines_of(panel)
    return max(LINE_INCHES * len(lines), LEGEND_ENTRY_INCHES * len(patterns_of(panel)))


def set_ratio_axis(axes: Axes, ratios: Sequence[float]) -> None:
    low, high = min(*ratios, 0.8) / 1.1, max(*ratios, 1.25) * 1.1
    if high / low < 5.5:
        ticks = [0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 2, 2.5, 3, 4]
    else:
        steps = (1, 2, 5) if high / low < 2000 else (1,)
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
        ticks = [step * 10.0**decade for decade in decades for step in steps]
    axes.set_xscale("log")
    axes.set_xlim(low, high)
    axes.xaxis.set_major_locator(FixedLocator(ticks))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter("{x:,g}x")
    axes.axvspan(low, 1, color="0.94", zorder=0)
    axes.axvline(1, color="black", linewidth=0.8, zorder=1)
    axes.grid(axis="x", alpha=0.3)


def draw_panel(axes: Axes, panel: Sequence[Cell]) -> None:
    title, lines = lines_of(panel)
    line_of = {cell: y for y, members in enumerate(lines.values()) for cell in members}
    patterns = patterns_of(panel)
    looks = list(patterns)
    if patterns.keys() & USUAL_PATTERNS:
        looks = list(dict.fromkeys((*USUAL_PATTERNS, *patterns)))
    for place, pattern in enumerate(sorted(patterns, key=looks.index)):
        look, offset = looks.index(pattern), 0.8 * ((place + 0.5) / len(patterns) - 0.5)
        axes.scatter(
            [cell.ratio for cell in patterns[pattern]],
            [line_of[cell] + offset for cell in patterns[pattern]],
            color=colormaps["tab10"](look % 10),
            marker=MARKERS[(look + look // 10) % 10],
            s=20,
            linewidths=0,
            alpha=0.85,
            label=pattern,
            zorder=2,
        )
    for y in range(1, len(lines)):
        axes.axhline(y - 0.5, color="0.8", linewidth=0.5, zorder=1)
    axes.set_yticks(range(len(lines)), list(lines))
    axes.set_ylim(len(lines) - 0.5, -0.5)
    axes.set_title(title, loc="left")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9, borderaxespad=0)
    set_ratio_axis(axes, [cell.ratio for cell in panel])


def plot(cells: Sequence[Cell]) -> Figure:
    panels = panels_of(cells)
    heights = [panel_inches(panel) for panel in panels]
    picture = Figure(figsize=(10, sum(heights) + 0.7 * len(panels) + 0.3), layout="constrained")
    grid = picture.add_gridspec(len(panels), height_ratios=heights)
    for number, panel in enumerate(panels):
        draw_panel(picture.add_subplot(grid[number]), panel)
    picture.axes[-1].set_xlabel("Our rate over the best peer's (shaded where we are slower)")
    return picture


def svg(cells: Sequence[Cell]) -> str:
    text = io.StringIO()
    # No date and no random names, so that the same results give the same file.
    with rc_context({"svg.hashsalt": "atomsmith", "svg.fonttype": "none"}):
        plot(cells).savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
