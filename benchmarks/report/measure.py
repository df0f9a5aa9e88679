"""The measuring half. It needs neither the network nor matplotlib."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from datetime import datetime, timezone
from pathlib import Path

from .results import ROOT, ReportError, library_digest, read_run, row_titles, save_run

# Where a run goes until it is known to be whole and right.
SCRATCH = ROOT / "build" / "report"


class Unavailable(Exception):
    pass


def run_command(*command: str | Path, folder: Path | None = None, **environment: str) -> None:
    status = subprocess.run(command, cwd=folder, env=os.environ | environment, check=False).returncode
    if status != 0:
        raise ReportError(f"`{' '.join(map(str, command))}` failed with status {status}")


def run_bench(output: Path) -> None:
    program = os.environ.get("ATOMSMITH_BENCH")
    command = [program] if program else [str(ROOT / "dev"), "bench"]
    run_command(*command, "--json", output)


def run_pytorch(output: Path) -> None:
    python = os.environ.get("ATOMSMITH_TORCH_PYTHON", sys.executable)
    probe = [python, "-c", "import torch; assert torch.cuda.is_available()"]
    if subprocess.run(probe, capture_output=True, check=False).returncode != 0:
        raise Unavailable(f"{python} has no PyTorch that can use a GPU")
    require_nvcc()
    run_command(python, "setup.py", "build", folder=ROOT / "examples" / "pytorch")
    paths = [str(ROOT / "build" / "pytorch" / "lib"), os.environ.get("PYTHONPATH", "")]
    search_path = os.pathsep.join(filter(None, paths))
    run_command(python, ROOT / "benchmarks" / "pytorch_rows.py", "--json", output, PYTHONPATH=search_path)


def run_compile_time(output: Path) -> None:
    require_nvcc()
    run_command(sys.executable, ROOT / "benchmarks" / "compile_time.py", "--json", output)


def require_nvcc() -> None:
    if not shutil.which("nvcc"):
        raise Unavailable("nvcc is not on PATH")


RUNNERS = {"bench": run_bench, "pytorch": run_pytorch, "compile_time": run_compile_time}


def measure_part(part: str, saved: Path, force: bool) -> None:
    fresh = SCRATCH / saved.name
    SCRATCH.mkdir(parents=True, exist_ok=True)
    fresh.unlink(missing_ok=True)
    stamp = {"library": library_digest(), "date": datetime.now(timezone.utc).date().isoformat()}
    RUNNERS[part](fresh)
    run = stamp | read_run(fresh)
    save_run(run, fresh)
    # Without a GPU, say, a run succeeds with a few of the rows.
    if saved.exists() and not force and (lost := sorted(row_titles(read_run(saved)) - row_titles(run))):
        raise ReportError(
            f"the run lacks {len(lost)} of the saved rows, such as '{lost[0]}'. "
            f"To take it anyway, copy {fresh} to {saved.parent}"
        )
    save_run(run, saved)


def measure(parts: Sequence[str], folder: Path, *, may_skip: bool, force: bool) -> None:
    """Goes on after a failure. A part that fails leaves its saved file as it was."""
    outcomes, failed = [], []
    for number, part in enumerate(parts, start=1):
        print(f"== [{number}/{len(parts)}] {part}", flush=True)
        start, saved = time.monotonic(), folder / f"{part}.json"
        try:
            measure_part(part, saved, force)
            outcomes.append(f"{part}: saved {saved} ({time.monotonic() - start:.0f} s)")
        except (Unavailable, ReportError, OSError) as error:
            if may_skip and isinstance(error, Unavailable):
                outcomes.append(f"{part}: skipped: {error}")
            else:
                outcomes.append(f"{part}: NOT SAVED: {error}")
                failed.append(part)
    print("== Summary", *outcomes, sep="\n", flush=True)
    if failed:
        raise ReportError(f"not saved: {', '.join(failed)}")
