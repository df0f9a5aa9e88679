"""Input past a limit is refused, and work below the limits is linear."""

import cProfile
import pstats
import tracemalloc

import pytest

from generator.bundle import bundle
from generator.parse import load_spec

ADD = "generate: {types: i32, operations: add}\n"


def chain(numbers):
    return "".join(f"  t{n}: {{fields: {{a: {f't{n - 1}' if n else 'u8'}}}}}\n" for n in numbers)


PAST_A_LIMIT = {
    "1 MiB": "#" * 2**20 + "\n",
    "32 levels": "generate: " + "[" * 100_000,
    "nesting is over": "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
    "aliases expanded": "a0: &a0 x\n"
    + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20)),
    "64 lanes": "generate: {types: f32x" + "9" * 5000 + ", operations: add}",
    "64 components": f"{ADD}types: {{t: {{fields: {{a: u8x64, b: u8}}}}}}",
    "16 levels": f"{ADD}types:\n{chain(range(17))}",
    "types nest": f"{ADD}types:\n{chain(reversed(range(400)))}",
    "64 characters": f"{ADD}namespace: {'a' * 65}",
    "100 examples": ADD
    + "operations: {o: {result: old, examples: [&e {old: 1, value: 1, result: 1}"
    + ", *e" * 100
    + "]}}",
    "500,000 cells": "generate: [&e {types: [i8, u8, i16, u16], operations: [add, sub, min, max]}"
    + ", *e" * 1250
    + "]",
    "200 mistakes": "".join(f"key{n}: 1\n" for n in range(300)),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_refused(mistakes, limit):
    messages = [message for _, message in mistakes(PAST_A_LIMIT[limit])]
    assert any(limit in message for message in messages)
    assert max(map(len, messages)) < 200


def test_at_the_limits(load):
    spec = load(f"generate: {{types: [t15, f32x64], operations: add}}\ntypes:\n{chain(range(16))}")
    assert [row.type.size for row in spec.rows] == [1, 256]


def test_ten_times_the_matrix_costs_at_most_twelve_times_as_much(write_spec):
    def cost(count):
        """In calls and in bytes, which do not depend on the load on the machine."""
        types = {f"t{n}": {"fields": {"a": "f32", "b": "f32"}} for n in range(count)}
        entries = [{"types": name, "operations": ["load", "add", "max"]} for name in types]
        path = write_spec(str({"targets": ["sm_90", "host"], "types": types, "generate": entries}))
        tracemalloc.start()
        with cProfile.Profile() as profile:
            bundle(load_spec(path), path, single_header=False)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return pstats.Stats(profile).total_calls, peak

    cost(1)  # compiles the templates
    (calls, memory), (more_calls, more_memory) = cost(10), cost(100)
    assert more_calls <= 12 * calls
    assert more_memory <= 12 * memory
