import os
import shutil
import subprocess

import pytest

from tests.locations import GENERATED


@pytest.fixture
def build(tmp_path):
    """Runs a compiler on some texts, by default with the stock headers. Skips if it is missing."""

    def run(compiler, *flags, sources, generated=GENERATED):
        if compiler == "c++":
            compiler = os.environ.get("CXX") or compiler
        if not shutil.which(compiler):
            pytest.skip(f"no {compiler}")
        names = [f"file{number}.{'cu' if compiler == 'nvcc' else 'cpp'}" for number in range(len(sources))]
        for name, text in zip(names, sources, strict=True):
            (tmp_path / name).write_text(text)
        return subprocess.run(
            [compiler, "-std=c++17", f"-I{generated / 'include'}", *flags, *names],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return run
