"""Runs every benchmark, saves the results, and writes the published tables and plots from them."""

import argparse
import sys
from pathlib import Path

from . import pages
from .measure import measure
from .results import PARTS, ROOT, ReportError, check_agreement, library_digest, read_runs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev report", description=__doc__, allow_abbrev=False)
    parser.add_argument("half", nargs="?", choices=("measure", "write"), help="do only this (default: both)")
    parser.add_argument("--only", action="append", choices=PARTS, help="measure this part; may be repeated")
    parser.add_argument(
        "--results",
        type=Path,
        default=ROOT / "benchmarks" / "results",
        metavar="DIR",
        help="the folder of JSON files (default: benchmarks/results)",
    )
    parser.add_argument(
        "--force", action="store_true", help="accept a run with fewer rows, and results that disagree"
    )
    arguments = parser.parse_args()
    if arguments.only and arguments.half == "write":
        parser.error("--only chooses what to measure; `write` takes every saved result")
    return arguments


def write(results: Path, force: bool) -> None:
    runs = read_runs(results)
    if not force:
        check_agreement(runs)
    pages.write(runs, ROOT)
    print(f"Wrote README.md, docs/performance.md and {pages.PLOTS}/ from: {', '.join(runs)}")
    if older := [part for part, run in runs.items() if run.get("library") != library_digest()]:
        print(f"The library has changed since these were measured: {', '.join(older)}")


def main() -> None:
    arguments = parse_arguments()
    try:
        if arguments.half != "write":
            measure(
                arguments.only or PARTS, arguments.results, may_skip=not arguments.only, force=arguments.force
            )
        if arguments.half != "measure":
            write(arguments.results, arguments.force)
    except ReportError as error:
        sys.exit(f"report: {error}")


if __name__ == "__main__":
    main()
