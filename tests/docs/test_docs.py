"""The manual's samples work, its links lead somewhere, and its figures are the saved ones."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest
import yaml

from benchmarks.report import pages, results
from generator import cli
from tests.locations import GENERATED, ROOT

PAGES = [ROOT / "README.md", ROOT / "benchmarks/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
INCLUDE = GENERATED / "include"
# The headers of other libraries that the sample specs adapt.
STAND_INS = {
    "c10/util/Half.h": "namespace c10 { struct Half { unsigned short x; }; }",
    "glm/vec3.hpp": "namespace glm { struct vec3 { float x, y, z; }; }",
}

needs_nvcc = pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def samples(page: Path) -> list[tuple[str, str]]:
    """The language and the text of each fenced block."""
    return re.findall(r"^ *```(\S*)\n(.*?)^ *```$", page.read_text(encoding="utf-8"), re.M | re.S)


def samples_in(language: str) -> list[Any]:
    return [
        pytest.param(text, id=f"{page.relative_to(ROOT)}-{number}")
        for page in PAGES
        for number, (fence, text) in enumerate(samples(page), start=1)
        if fence == language
    ]


def succeed(*command: str | Path, folder: Path) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


@each_page
def test_no_sample_hides_under_another_language(page: Path) -> None:
    assert {language for language, _ in samples(page)} <= {"cpp", "yaml", "sh", "cmake", "python", "text"}


@needs_nvcc
@pytest.mark.parametrize("text", samples_in("cpp"))
def test_cpp_sample_compiles_alone(text: str, tmp_path: Path) -> None:
    (tmp_path / "sample.cu").write_text(text, encoding="utf-8")
    is_benchmark_row = "../harness/" in text
    options = ["-std=c++20", f"-I{ROOT}/benchmarks/rows"] if is_benchmark_row else ["-std=c++17"]
    options += ["-arch=sm_90", "-Werror=all-warnings", f"-I{INCLUDE}"]
    succeed("nvcc", *options, "-c", "sample.cu", folder=tmp_path)


@needs_nvcc
def test_first_example_prints_what_it_says(tmp_path: Path) -> None:
    _, text = samples(ROOT / "README.md")[0]
    (tmp_path / "first.cu").write_text(text, encoding="utf-8")
    succeed("nvcc", "-std=c++17", "-arch=native", f"-I{INCLUDE}", "first.cu", "-o", "first", folder=tmp_path)
    if not (printed := succeed("./first", folder=tmp_path)):
        pytest.skip("linked, but there is no GPU to run it")
    assert f"// {printed}" in text


@pytest.mark.parametrize("text", samples_in("yaml"))
def test_yaml_sample_is_a_spec_whose_cells_compile(text: str, tmp_path: Path) -> None:
    if isinstance(steps := yaml.safe_load(text), list):
        assert all(step.keys() == {"run"} for step in steps)  # CI steps, which the next test runs
        return
    (tmp_path / "spec.yaml").write_text(text, encoding="utf-8")
    assert cli.run(["generate", str(tmp_path / "spec.yaml"), "-o", str(tmp_path)]) == 0
    for name, declaration in STAND_INS.items():
        (tmp_path / "include" / name).parent.mkdir(parents=True)
        (tmp_path / "include" / name).write_text(f"#pragma once\n{declaration}\n")
    cells = sorted(tmp_path.glob("tests/cells/*.cpp"))
    succeed(os.environ.get("CXX", "c++"), "-std=c++17", "-fsyntax-only", "-Iinclude", *cells, folder=tmp_path)


@each_page
def test_generator_commands_succeed_in_order(
    page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    scripts = "".join(text for language, text in samples(page) if language in ("sh", "yaml"))
    for command in re.findall(r"^(?:- run: )?(?:atomsmith|python3 -m generator) ([^#>\n]*)", scripts, re.M):
        assert cli.run(shlex.split(command)) == 0, command


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_to_files_and_headings(page: Path) -> None:
    for file, anchor in re.findall(r"\]\((?!http)([^)# ]*)#?([^) ]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_published_figures_are_those_of_the_saved_results() -> None:
    expected = pages.markdown(results.read_runs(ROOT / "benchmarks/results"), ROOT)
    stale = [path.name for path, text in expected.items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run `./dev report write`"
