"""The manual's samples compile, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INCLUDE = Path(os.environ.get("ATOMSMITH_GENERATED", ROOT / "generated")) / "include"


def samples(page):
    """A sample that starts by including a stock header is a whole file."""
    return re.findall(
        r"^```cpp\n(#include <atomsmith/.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S
    )


@pytest.mark.skipif(not shutil.which("nvcc"), reason="needs nvcc")
@pytest.mark.parametrize("page", [page for page in PAGES if samples(page)], ids=lambda page: page.name)
def test_samples_compile(page, tmp_path):
    source = tmp_path / "samples.cu"
    source.write_text("\n".join(samples(page)), encoding="utf-8")
    command = ["nvcc", "-std=c++17", "-arch=sm_90", "-Werror=all-warnings", "-ptx", f"-I{INCLUDE}", source]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)# ]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
