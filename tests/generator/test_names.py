"""Every word of the headers is either refused as a user's name, or works as one.

When this fails, the compiler's first error shows a name to qualify in the headers or to add to names.py.
"""

import os
import re
import subprocess

import pytest

from generator.bundle import bundle
from generator.names import objection
from generator.parse import load_spec
from generator.stock import stock_operations, stock_scalars

SPECS = {
    "type": lambda names: {
        "types": {name: {"fields": {name: "u32"}} for name in names},
        "generate": {"types": names, "operations": "add"},
    },
    "operation": lambda names: {
        "operations": {name: {"result": "old + value", "identity": 0} for name in names},
        "generate": {"types": "u32", "operations": names},
    },
}
CALLS = {"type": "mine::fetch_add<>((mine::{0}*)p, {{}});", "operation": "mine::fetch_{0}((unsigned*)p, 1);"}


@pytest.fixture(scope="module")
def words():
    files = bundle(load_spec(), None, single_header=False)
    headers = "".join(text for path, text in files.items() if re.match("include/(?!.*compat)", path))
    code = re.sub(r'//.*|".*"', "", headers)
    scalars, operations = stock_scalars(), stock_operations()
    stock = "|".join([*(scalar.name for scalar in scalars), *(operation.tag for operation in operations)])
    found = {"mine", *re.findall(r"\b[A-Za-z]\w*", code)}
    return sorted(word for word in found if not re.fullmatch(rf"({stock})(x\d+)?|complex_f\d\d", word))


@pytest.mark.parametrize("what", SPECS)
def test_accepted_names_compile(atomsmith, write_spec, tmp_path, words, what):
    names = [word for word in words if not objection(word, what)]
    assert len(names) > 300
    spec = write_spec(str({"namespace": "mine", "targets": "host", **SPECS[what](names)}))
    assert atomsmith("generate", spec, "-o", tmp_path, "--single-header")[0] == 0
    # Every name is declared. The ones that the headers use as members are called too.
    members = set(re.findall(r"(?:Format|Op)::(\w+)", (tmp_path / "mine.hpp").read_text()))
    calls = "\n".join(CALLS[what].format(name) for name in names if name in members)
    source = f'#include "mine.hpp"\nvoid use(void* p) {{\n{calls}\n}}\n'
    compiler = [os.environ.get("CXX", "c++"), "-std=c++17", "-fsyntax-only", "-xc++", "-"]
    subprocess.run(compiler, input=source, text=True, cwd=tmp_path, check=True)
