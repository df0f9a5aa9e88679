"""`generate` and `check` on a folder that has other things in it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from generator.output import STAGING

HEADER = "include/small/atomic.hpp"


@pytest.fixture
def out(atomsmith, small_spec, tmp_path):
    assert atomsmith("generate", small_spec, "-o", tmp_path / "out")[0] == 0
    return tmp_path / "out"


@pytest.fixture
def other_spec(write_spec):
    return write_spec(
        "namespace: other\nlevels: thread\ngenerate: {types: f32, operations: add}\n", "other.yaml"
    )


def test_only_changed_files_are_rewritten(atomsmith, small_spec, out, contents):
    before = contents(out)
    with (out / HEADER).open("a") as file:
        file.write("// edited\n")
    for path in before:
        os.utime(out / path, (1, 1))
    assert atomsmith("generate", small_spec, "-o", out)[0] == 0
    assert contents(out) == before
    assert [path for path in before if (out / path).stat().st_mtime != 1] == [HEADER]


def test_list_outputs_names_every_file_and_writes_none(atomsmith, small_spec, out, contents, tmp_path):
    _, listed, _ = atomsmith("generate", small_spec, "-o", tmp_path / "new", "--list-outputs")
    assert listed.splitlines() == sorted(contents(out))
    assert not (tmp_path / "new").exists()


def test_check_shows_changed_missing_and_stale_files(atomsmith, small_spec, out, contents):
    (out / "include/notes.txt").write_text("mine")
    assert atomsmith("check", small_spec, "-o", out)[0] == 0
    with (out / HEADER).open("a") as file:
        file.write("int edited;\n")
    (out / "lowering.md").unlink()
    small_spec.write_text(small_spec.read_text().replace("i32", "u32"))
    before = contents(out)
    status, report, _ = atomsmith("check", small_spec, "-o", out)
    assert status == 1
    assert f"changed: {out / HEADER}\n" in report
    assert "\n-int edited;\n" in report
    assert f"missing: {out / 'lowering.md'}\n" in report
    assert any(line.startswith("stale: ") and "i32" in line for line in report.splitlines())
    assert contents(out) == before


def test_stale_files_go_and_the_users_stay(atomsmith, other_spec, out, contents, tmp_path):
    (out / "include/small/notes.txt").write_text("mine")
    shutil.copy(out / HEADER, out / "include/small/my_copy.hpp")
    shutil.copytree(out / "include", tmp_path / "elsewhere")
    (out / "tests/link").symlink_to(tmp_path / "elsewhere")
    elsewhere = contents(tmp_path / "elsewhere")
    status, report, _ = atomsmith("generate", other_spec, "-o", out)
    assert status == 0
    assert f"removed stale {out / HEADER}" in report
    assert sorted(path.name for path in (out / "include/small").iterdir()) == ["my_copy.hpp", "notes.txt"]
    assert contents(tmp_path / "elsewhere") == elsewhere


OBSTACLES = {
    "a user's file": (HEADER, lambda path, outside: path.write_text("mine")),
    "an empty file": ("lowering.md", lambda path, outside: path.touch()),
    "a folder": (HEADER, lambda path, outside: path.mkdir()),
    "a pipe": (HEADER, lambda path, outside: os.mkfifo(path)),
    "a file for a folder": ("include/small", lambda path, outside: path.write_text("mine")),
    "a link to a folder": ("include", lambda path, outside: path.symlink_to(outside / "include")),
    "a link to our file": (HEADER, lambda path, outside: path.symlink_to(outside / HEADER)),
    "a dangling link": (HEADER, lambda path, outside: path.symlink_to(outside / "absent")),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_nothing_is_written_when_something_is_in_the_way(
    atomsmith, small_spec, out, contents, tmp_path, obstacle
):
    relative, make = OBSTACLES[obstacle]
    path = tmp_path / "new" / relative
    path.parent.mkdir(parents=True)
    make(path, out)
    small_spec.write_text(small_spec.read_text().replace("i32", "u32"))
    before = contents(tmp_path)
    status, _, errors = atomsmith("generate", small_spec, "-o", tmp_path / "new")
    assert status == 2
    assert errors.count(f"{path} is in the way") == 1
    assert contents(tmp_path) == before


def test_the_output_folder_is_a_file(atomsmith, small_spec):
    before = small_spec.read_bytes()
    status, _, errors = atomsmith("generate", small_spec, "-o", small_spec)
    assert (status, small_spec.read_bytes()) == (2, before)
    assert str(small_spec) in errors


def test_a_full_disk_changes_nothing(atomsmith, other_spec, out, contents, monkeypatch):
    def write_until_full(path, data, write=Path.write_bytes):
        write(path, data[:10])
        if len(list(path.parent.iterdir())) == 3:
            raise OSError(28, "No space left on device")

    before = contents(out)
    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    status, _, errors = atomsmith("generate", other_spec, "-o", out)
    assert status == 2
    assert "No space left" in errors
    assert contents(out) == before


def test_the_next_run_clears_up_after_a_killed_one(atomsmith, small_spec, out):
    (out / STAGING).mkdir()
    (out / STAGING / "0").write_text("// Gener")
    assert atomsmith("generate", small_spec, "-o", out)[0] == 0
    assert not (out / STAGING).exists()


def test_runs_at_once_leave_the_output_of_one(atomsmith, small_spec, other_spec, tmp_path):
    specs = [small_spec, other_spec]
    command = [sys.executable, "-m", "generator", "generate", "-o", tmp_path / "out"]
    runs = [subprocess.Popen([*command, spec], cwd=Path(__file__).parents[2]) for spec in specs * 2]
    assert [run.wait() for run in runs] == [0] * 4
    assert sorted(atomsmith("check", spec, "-o", tmp_path / "out")[0] for spec in specs) == [0, 1]


def test_single_headers_share_a_folder(atomsmith, small_spec, other_spec, contents, tmp_path):
    for command in ("generate", "check"):
        for spec in (small_spec, other_spec):
            assert atomsmith(command, spec, "-o", tmp_path / "out", "--single-header")[0] == 0
    assert sorted(contents(tmp_path / "out")) == ["other.hpp", "small.hpp"]


@pytest.mark.parametrize("name", ["a.yaml", "my späce.yaml", "-o.yaml", "it's $(x) -->\n#error\\"])
@pytest.mark.parametrize("flags", [[], ["--single-header"]])
def test_the_banner_reproduces_the_file(atomsmith, small_spec, contents, tmp_path, monkeypatch, name, flags):
    spec = small_spec.rename(tmp_path / name)
    assert atomsmith("generate", spec, "-o", tmp_path / "out", *flags)[0] == 0
    files = contents(tmp_path / "out")
    banners = [data.decode().split("\n")[1] for data in files.values()]
    [command] = {banner.partition("To reproduce: ")[2].removesuffix(" -->") for banner in banners}
    assert "-->" not in command
    words = subprocess.check_output(["bash", "-c", f"printf '%s\\0' {command}"], text=True).split("\0")
    monkeypatch.chdir(tmp_path)
    assert atomsmith(*words[1:-1])[0] == 0
    assert contents(tmp_path / "DIR") == files
    assert not any(str(tmp_path).encode() in data for data in files.values())
