"""The installed package, used from outside the checkout. Nothing here needs the network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGED = ("pyproject.toml", "README.md", "LICENSE", "generator", "spec", "templates", "generated")
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--no-cache-dir")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")


def wheel(source):
    """By way of the source distribution, as a release is made."""
    pytest.importorskip("build.env")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation"], cwd=source, check=True)
    [path] = (source / "dist").glob("*.whl")
    return path


def git_url(source):
    settings = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
        subprocess.run(["git", *settings, *command], cwd=source, env=environment, check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_install_reproduces_the_committed_output(package, contents, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, package(source)], check=True)
    shutil.rmtree(source)

    def installed(*command):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    installed(site / "bin/atomsmith", "generate", "-o", "out")
    assert contents(tmp_path / "out") == contents(ROOT / "generated")
    installed(site / "bin/atomsmith", "init")
    include = Path(installed(sys.executable, "-c", "import atomsmith; print(atomsmith.include_dir())"))
    assert include.is_relative_to(site.resolve())
    assert contents(include) == contents(ROOT / "generated/include")
