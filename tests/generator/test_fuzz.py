"""Whatever the file holds, the reader gives a spec or located mistakes, and nothing else."""

import re
from functools import reduce
from operator import getitem

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from generator.mistakes import SpecError
from generator.parse import load_spec
from generator.resources import data_dir

STARTER = (data_dir("spec") / "starter.yaml").read_text()
PLAIN = re.sub(r" *#.*", "", STARTER)
WORDS = sorted({*re.findall(r"\w+", STARTER), "<<", "", "f32x3", "ptr", "load", "release", "1e400", "-inf"})
SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)

trees = st.recursive(
    st.sampled_from(WORDS) | st.none() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=6,
)


def paths(tree, path=()):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for key in keys:
        yield (*path, key)
        yield from paths(tree[key], (*path, key))


@pytest.fixture
def read(write_spec):
    def read_or_refuse(content):
        path = write_spec(content)
        try:
            assert load_spec(path).rows
        except SpecError as error:
            assert re.fullmatch(rf"({re.escape(str(path))}:[1-9]\d*: [^\n]+\n)+", f"{error}\n")

    return read_or_refuse


@SEEDED
@given(st.binary(max_size=60) | st.text("ab:-[]{},&*!|>?#%'\"\\Ux0F \t\r\n", max_size=30))
def test_noise(read, content):
    read(content)


@SEEDED
@given(st.integers(0, len(PLAIN)), st.integers(0, 12), st.text(":-[]{},&*!|>?#'\" \t\n\\x0", max_size=3))
def test_slips_of_the_keyboard(read, start, length, typed):
    read(PLAIN[:start] + typed + PLAIN[start + length :])


@SEEDED
@given(st.sampled_from(list(paths(yaml.safe_load(PLAIN)))), trees)
def test_any_value_in_any_place(read, path, tree):
    spec = yaml.safe_load(PLAIN)
    reduce(getitem, path[:-1], spec)[path[-1]] = tree
    read(yaml.safe_dump(spec))
