"""Copies of atomsmith and of a user's project, outside the checkout and in paths with spaces."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def run(*command, succeeds=True):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600)
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


@dataclass
class Project:
    source: Path
    binary: Path

    def configure(self, generator="Ninja", succeeds=True, **variables):
        # A test that wants Catch2 must find it installed.
        variables = {
            "Python3_EXECUTABLE": sys.executable,
            "CMAKE_PREFIX_PATH": ROOT / ".tools/catch2",
            "CMAKE_REQUIRE_FIND_PACKAGE_Catch2": "ON",
            **variables,
        }
        definitions = [f"-D{name}={value}" for name, value in variables.items()]
        return run(
            "cmake", "-G", generator, "-S", self.source, "-B", self.binary, *definitions, succeeds=succeeds
        )

    def build(self, *targets, succeeds=True):
        options = [f"--target={target}" for target in targets]
        return run("cmake", "--build", self.binary, "--parallel", "1", *options, succeeds=succeeds)

    def ctest(self, *options, succeeds=True):
        return run("ctest", "--test-dir", self.binary, "--no-tests=error", *options, succeeds=succeeds)

    def run_app(self):
        return run(self.binary / "app")

    def compile_by_hand(self, source, include_dir):
        self.binary.mkdir()
        compiler = os.environ.get("CXX", "c++")
        run(compiler, "-std=c++17", "-I", include_dir, self.source / source, "-o", self.binary / "app")


def copy_of_atomsmith(folder):
    copy = Project(folder / "atomsmith source", folder / "atomsmith build")
    for name in ("cmake", "generator", "spec", "templates", "generated/include"):
        shutil.copytree(ROOT / name, copy.source / name, ignore=shutil.ignore_patterns("__pycache__"))
    (copy.source / "tests").mkdir()
    for name in ("CMakeLists.txt", "LICENSE", "tests/CMakeLists.txt"):
        shutil.copy(ROOT / name, copy.source / name)
    return copy


@pytest.fixture
def atomsmith(tmp_path):
    """A copy that the test may change."""
    return copy_of_atomsmith(tmp_path)


@pytest.fixture
def project(tmp_path):
    source = shutil.copytree(Path(__file__).parent / "project", tmp_path / "my project")
    return Project(source, tmp_path / "my build")


@pytest.fixture(scope="session", params=["find_package", "add_subdirectory", "FetchContent"])
def route(request, tmp_path_factory):
    """The variables that make the user's project get atomsmith in one way."""
    folder = tmp_path_factory.mktemp("route")
    copy = copy_of_atomsmith(folder)
    if request.param == "add_subdirectory":
        return {"ROUTE": request.param, "ATOMSMITH_SOURCE": copy.source}
    if request.param == "FetchContent":
        archive = shutil.make_archive(folder / "atomsmith archive", "tar", copy.source)
        return {"ROUTE": request.param, "ATOMSMITH_ARCHIVE": archive}

    copy.configure(ATOMSMITH_DEVELOP="OFF", CMAKE_DISABLE_FIND_PACKAGE_Python3="ON")
    run("cmake", "--install", copy.binary, "--prefix", folder / "first prefix")
    # An installation stands alone, and can be moved.
    shutil.rmtree(copy.source)
    return {
        "ROUTE": request.param,
        "atomsmith_ROOT": (folder / "first prefix").rename(folder / "moved prefix"),
    }


@pytest.fixture(scope="session")
def installed_catch2(tmp_path_factory):
    probe = Project(ROOT / "scripts/find_catch2", tmp_path_factory.mktemp("catch2"))
    try:
        probe.configure()
    except AssertionError:
        pytest.skip("Catch2 v3 is not installed, and building it again would take minutes")
