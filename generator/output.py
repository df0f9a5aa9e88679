"""Brings a folder up to date, or says how it differs, without harming a file that is not ours."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import unified_diff
from pathlib import Path, PurePosixPath

from .bundle import signature

STAGING = ".atomsmith-staging"


class OutputError(Exception):
    """Something is in the way, and nothing was written."""


def write(files: Mapping[str, str], folder: Path) -> tuple[list[str], list[str]]:
    """Returns the paths written and the paths removed."""
    folder.mkdir(parents=True, exist_ok=True)
    with _locked(folder):
        if obstacles := dict.fromkeys(filter(None, (_obstacle(folder, path) for path in files))):
            lines = [f"{obstacle}; move it, or choose another output folder" for obstacle in obstacles]
            raise OutputError("\n".join([*lines, "nothing was written"]))
        changed = [path for path, text in files.items() if _read(folder / path) != text.encode()]
        stale = _stale(files, folder)
        _replace({path: files[path] for path in changed}, folder)
        for path in stale:
            (folder / path).unlink()
            with suppress(OSError):  # stops at the first folder that has anything else in it
                for parent in PurePosixPath(path).parents[:-1]:
                    (folder / parent).rmdir()
    return changed, stale


def differences(files: Mapping[str, str], folder: Path) -> Iterator[str]:
    """A heading, and a unified diff if there is one, for each file that `write` would touch."""
    for path, text in files.items():
        found = _read(folder / path)
        if found is None:
            yield f"missing: {folder / path}\n"
        elif found != text.encode():
            old, new = found.decode(errors="replace").splitlines(), text.splitlines()
            diff = "\n".join(unified_diff(old, new, str(folder / path), "expected", lineterm=""))
            yield f"changed: {folder / path}\n{diff or '(only in its line endings)'}\n"
    for path in _stale(files, folder):
        yield f"stale: {folder / path}\n"


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """A lock on the folder itself leaves no file behind, and ends with the process."""
    if sys.platform == "win32":  # which cannot lock a folder: there, runs must take turns by themselves
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _replace(files: Mapping[str, str], folder: Path) -> None:
    """Every file is complete before the first is moved into place, so a full disk changes nothing."""
    staging = folder / STAGING
    shutil.rmtree(staging, ignore_errors=True)  # left by a run that was killed
    if not files:
        return
    staging.mkdir()
    try:
        for number, text in enumerate(files.values()):
            (staging / str(number)).write_bytes(text.encode())
        for path in files:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        for number, path in enumerate(files):
            (staging / str(number)).replace(folder / path)
    finally:
        shutil.rmtree(staging)


def _read(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None


def _is_ours(folder: Path, path: str) -> bool:
    file = folder / path
    if file.is_symlink() or not file.is_file() or not os.access(file, os.R_OK):
        return False
    with file.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.readline(1000).rstrip() == signature(path)


def _obstacle(folder: Path, path: str) -> str | None:
    file = folder / path
    for step in [*(folder / parent for parent in reversed(PurePosixPath(path).parents[:-1])), file]:
        if step.is_symlink():
            return f"{step} is in the way: it is a symbolic link"
        if step != file and step.exists() and not step.is_dir():
            return f"{step} is in the way: a folder is needed there"
    if file.exists() and not _is_ours(folder, path):
        return f"{file} is in the way: atomsmith did not write it"
    return None


def _stale(files: Mapping[str, str], folder: Path) -> list[str]:
    """Only subfolders that this run writes to are searched, so single headers can share a folder."""
    roots = {folder / path.partition("/")[0] for path in files if "/" in path}
    found = (
        Path(parent, name).relative_to(folder).as_posix()
        for root in roots
        if not root.is_symlink()
        for parent, _, names in os.walk(root)
        for name in names
    )
    return sorted(path for path in found if path not in files and _is_ours(folder, path))
