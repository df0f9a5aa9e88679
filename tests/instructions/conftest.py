import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from expected import EXPECTED
from nvidia import ARCHITECTURES, EVERYTHING, SPEC, lowerings, nvcc
from ptx_text import read_module

from generator.cases import render_tests
from generator.model import Product

ROTATION = 6


def chosen_rows(sm):
    """Those that sm_90 does not stand for, those in the hand-written table, and a share of the rest."""
    return [
        row
        for number, row in enumerate(SPEC.rows)
        if EVERYTHING
        or (number + ARCHITECTURES.index(sm)) % ROTATION == 0
        or (row.type.name, row.operation.name) in EXPECTED
        or not lowerings(row, sm).items() <= lowerings(row, 90).items()
    ]


def compile_rows(rows, sm, folder):
    products = [
        Product(
            (row.type,), (row.operation,), SPEC.products[0].scopes, row.operation.orders, row.operation.where
        )
        for row in rows
    ]
    files = render_tests(replace(SPEC, products=tuple(products)))
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    source = "".join(f'#include "{path}"\n' for path in files if path.startswith("tests/cells/"))
    return nvcc(source, sm, "ptx", folder, *([] if EVERYTHING else ["-DATOMSMITH_TEST_SAMPLE"])).read_text()


def built_modules(sm):
    """The device test's own PTX, if the build has made it for this architecture."""
    folder = os.environ.get("ATOMSMITH_MATRIX_MODULES")
    names = dict.fromkeys(row.type.name for row in SPEC.rows)
    paths = [Path(folder, f"{name}.ptx") for name in names] if folder else []
    if (
        not paths
        or not all(path.exists() for path in paths)
        or f"\n.target sm_{sm}\n" not in paths[0].read_text()
    ):
        return []
    return paths


@pytest.fixture(scope="session", autouse=True)
def _needs_nvcc():
    if not shutil.which("nvcc"):
        pytest.skip("no nvcc")


@pytest.fixture(scope="session", params=ARCHITECTURES, ids="sm_{}".format)
def sm(request):
    return request.param


@pytest.fixture(scope="session")
def compiled(sm, tmp_path_factory):
    """Each row with its cells, and whether that is all of its cells and not a sample."""
    if paths := built_modules(sm):
        rows, texts = SPEC.rows, (path.read_text() for path in paths)
    else:
        rows = chosen_rows(sm)
        texts = [compile_rows(rows, sm, tmp_path_factory.mktemp(f"sm_{sm}"))]
    tables = {name: iter(table) for text in texts for name, table in read_module(text).items()}
    return {row: next(tables[row.type.name]) for row in rows}, bool(paths) or EVERYTHING
