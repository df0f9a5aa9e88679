"""The saved results: one JSON file for each part, stamped with the library that it measured."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PARTS = ("bench", "pytorch", "compile_time")
LIBRARY_SOURCES = ("generator/*.py", "spec/**/*.yaml", "templates/include/**/*.hpp*")

Run = dict[str, Any]


class ReportError(Exception):
    pass


def library_digest() -> str:
    """From the sources and not from Git, which a copy on a GPU machine may lack."""
    digest = hashlib.sha256()
    for pattern in LIBRARY_SOURCES:
        for path in sorted(ROOT.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def row_titles(run: Run) -> set[str]:
    return {f"{row['group']} {row['name']}" for row in run.get("rows", [])}


def read_run(path: Path) -> Run:
    try:
        run: Run = json.loads(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise ReportError(f"{path} is not JSON: {error}") from error
    for row in run.get("rows", []):
        if not all(measurement["correct"] for measurement in row["measurements"]):
            raise ReportError(f"{path}: {row['group']} {row['name']} gave a wrong result, so it has no speed")
    return run


def save_run(run: Run, path: Path) -> None:
    """One line for each row keeps a diff readable. The rename keeps the old file whole until the end."""
    text = json.dumps(run).replace('{"group": ', '\n{"group": ').replace(" \n", "\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_suffix(".new")
    staged.write_text(text + "\n", encoding="utf-8")
    staged.replace(path)


def read_runs(folder: Path) -> dict[str, Run]:
    if strays := sorted(path.name for path in folder.glob("*.json") if path.stem not in PARTS):
        raise ReportError(f"`./dev report measure` does not write {', '.join(strays)}: remove from {folder}")
    runs = {part: read_run(path) for part in PARTS if (path := folder / f"{part}.json").exists()}
    if not runs:
        raise ReportError(f"{folder} holds no results: run `./dev report measure`")
    return runs


def check_agreement(runs: Mapping[str, Run]) -> None:
    libraries = {part: run.get("library", "unknown") for part, run in runs.items()}
    gpus = {part: run["facts"]["gpu"] for part, run in runs.items() if "gpu" in run["facts"]}
    for what, values in (("versions of the library", libraries), ("GPUs", gpus)):
        if len(set(values.values())) > 1:
            listed = ", ".join(f"{part}.json: {value}" for part, value in values.items())
            raise ReportError(
                f"the results are of different {what} ({listed}): "
                "measure the older ones again, remove them, or pass --force"
            )
