"""`./dev report` keeps good results from bad runs, and never mixes old results with new in silence."""

import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest

from benchmarks.report import measure, pages, results
from benchmarks.report.cells import read_cells
from benchmarks.report.results import ROOT, ReportError, Run

Bench = Callable[..., None]


def row(group: str, name: str, ratios: dict[str, float], correct: bool = True) -> Run:
    peers = {"best_peer": "peer", "contenders": [{"name": "peer", "correct": True}]}
    measurements = [{"pattern": p, "ratio": r, "correct": correct, **peers} for p, r in ratios.items()]
    return {"group": group, "name": name, "measurements": measurements}


def run_of(*rows: Run, gpu: str = "A GPU") -> Run:
    return {"facts": {"gpu": gpu}, "rows": list(rows)}


MAX = row("headline", "f32 store_max", {"one": 1.5, "zipf": 2, "linear": 8})
HOST = row("host/contended", "i32 add", {"1 thread": 0.5})


@pytest.fixture
def bench(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Bench:
    """Measures into tmp_path/results, with a program that writes the given text and exit status."""
    program = tmp_path / "bench"
    monkeypatch.setattr(measure, "SCRATCH", tmp_path / "scratch")
    monkeypatch.setenv("ATOMSMITH_BENCH", str(program))

    def bench(output: Run | str, status: int = 0, force: bool = False) -> None:
        text = output if isinstance(output, str) else json.dumps(output)
        write = f"echo '{text}' > \"$2\"" if text else ""
        program.write_text(f"#!/bin/sh\n{write}\nexit {status}\n")
        program.chmod(0o755)
        measure.measure(["bench"], tmp_path / "results", may_skip=False, force=force)

    return bench


@pytest.fixture
def checkout(tmp_path: Path) -> Path:
    (tmp_path / "docs").mkdir()
    for name in ("README.md", "docs/performance.md"):
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


@pytest.mark.parametrize(
    ("output", "status"),
    [
        pytest.param(run_of(MAX, HOST), 1, id="failed"),
        pytest.param(run_of(MAX, row(HOST["group"], HOST["name"], {"one": 9}, correct=False)), 0, id="wrong"),
        pytest.param(run_of(HOST), 0, id="fewer rows"),
        pytest.param('{"rows": [', 0, id="cut short"),
        pytest.param("", 0, id="no output"),
    ],
)
def test_a_bad_run_leaves_the_saved_results(
    bench: Bench, tmp_path: Path, output: Run | str, status: int
) -> None:
    bench(run_of(MAX, HOST, gpu="The first GPU"))
    saved = (tmp_path / "results/bench.json").read_bytes()
    with pytest.raises(ReportError):
        bench(output, status)
    assert (tmp_path / "results/bench.json").read_bytes() == saved


def test_a_forced_run_replaces_the_whole_file(bench: Bench, tmp_path: Path) -> None:
    bench(run_of(MAX, HOST))
    bench(run_of(HOST), force=True)
    saved = results.read_runs(tmp_path / "results")["bench"]
    assert (saved["rows"], saved["library"]) == ([HOST], results.library_digest())


def test_a_part_that_cannot_run_fails_only_if_asked_for(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(measure, "SCRATCH", tmp_path)
    monkeypatch.setenv("ATOMSMITH_TORCH_PYTHON", "false")
    measure.measure(["pytorch"], tmp_path, may_skip=True, force=False)
    with pytest.raises(ReportError, match="pytorch"):
        measure.measure(["pytorch"], tmp_path, may_skip=False, force=False)


def test_a_stray_file_is_refused(bench: Bench, tmp_path: Path) -> None:
    bench(run_of(MAX))
    (tmp_path / "results/old.json").write_text("{}")
    with pytest.raises(ReportError, match=r"old\.json"):
        results.read_runs(tmp_path / "results")


@pytest.mark.parametrize("difference", [{"library": "older"}, {"facts": {"gpu": "Another GPU"}}])
def test_results_that_disagree_are_refused(difference: Run) -> None:
    run = run_of(MAX) | {"library": "newer"}
    results.check_agreement({"bench": run, "pytorch": run})
    with pytest.raises(ReportError, match="different"):
        results.check_agreement({"bench": run, "pytorch": run | difference})


def test_headlines_come_from_the_results_alone(checkout: Path) -> None:
    readme = pages.markdown({"bench": run_of(MAX, HOST)}, checkout)[checkout / "README.md"]
    assert re.findall(r"\| ([\d.]+x) \| ([\d.]+x) \|", readme) == [("4.0x", "1.5x")]
    assert "not measured" in readme


def test_writing_repeats_itself_and_removes_old_plots(checkout: Path) -> None:
    pytest.importorskip("matplotlib")

    def write(*rows: Run) -> dict[str, bytes]:
        pages.write({"bench": run_of(*rows)}, checkout)
        return {path.name: path.read_bytes() for path in checkout.rglob("*.*")}

    first = write(HOST)
    assert write(MAX, HOST).keys() - first.keys() == {"headline.svg"}
    assert write(HOST) == first


def test_groups_with_their_own_patterns_get_their_own_legends() -> None:
    pytest.importorskip("matplotlib")
    from benchmarks.report.plots import plot

    rows = [row(f"workloads/{name}", "f32", {f"{name}{i}": 2 for i in range(6)}) for name in "ab"]
    assert [len(axes.collections) for axes in plot(read_cells([run_of(*rows)])).axes] == [6, 6]
