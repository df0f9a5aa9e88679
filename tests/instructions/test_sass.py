"""What the hardware runs. One PTX instruction may become a loop, so only SASS shows a cell to be native."""

import re
import shutil
import subprocess
from dataclasses import dataclass

import pytest
from nvidia import EVERYTHING, SPEC, lowerings, nvcc, spellings

from generator.cases import spell_on_device
from generator.lower import Lowering
from generator.model import Row
from generator.report import explain
from tests.locations import GENERATED

pytestmark = pytest.mark.skipif(
    not (shutil.which("cuobjdump") and shutil.which("nvdisasm")), reason="no cuobjdump or nvdisasm"
)

KERNEL = """
extern "C" __global__ void probe_{number}(T{number}* global, T{number}* old, {operand} value) {{
  [[maybe_unused]] auto* shared = reinterpret_cast<T{number}*>(shared_bytes);
  auto* object = {space} + threadIdx.x;
  {statement};
}}
"""
INSTRUCTION = re.compile(r"^\s+/\*([0-9a-f]+)\*/\s+(?:@!?U?P\w+\s+)?([\w.]+)([^;]*);", re.M)


@dataclass(frozen=True)
class Probe:
    row: Row
    space: str
    returns: bool
    claim: Lowering

    @property
    def function(self):
        operation = self.row.operation
        return (
            operation.name
            if operation.moves_bits
            else f"{'fetch' if self.returns else 'store'}_{operation.name}"
        )

    def __str__(self):
        return f"{self.row.type.name} {self.function} in {self.space} memory"

    def source(self, number):
        call = f"atomsmith::{self.function}"
        statement = {
            "load": f"*old = {call}(object)",
            "store": f"{call}(object, value)",
            "compare_exchange": f"{call}(object, *old, value)",
        }.get(self.function, f"{'*old = ' * self.returns}{call}(object, value)")
        moves_pointer = self.row.type.name == "ptr" and self.row.operation.name in ("add", "sub")
        operand = "long" if moves_pointer else f"T{number}"
        spelling = spell_on_device(SPEC, self.row.type)
        head = "".join(f"#include <{header}>\n" for header in spelling.includes)
        kernel = KERNEL.format(number=number, operand=operand, space=self.space, statement=statement)
        return f"{head}using T{number} = {spelling.cpp};{kernel}"


@dataclass(frozen=True)
class Sass:
    atomics: list[str]
    loops: bool

    @property
    def swaps(self):
        return any(".CAS" in opcode for opcode in self.atomics)


def read_sass(text):
    instructions = INSTRUCTION.findall(text)
    targets = [
        (int(at, 16), re.search(r"0x(\w+)\s*$", rest)) for at, opcode, rest in instructions if "BRA" in opcode
    ]
    return Sass(
        [opcode for _, opcode, _ in instructions if re.match(r"(ATOM[GS]?|REDG?)\.|ATOMS$", opcode)],
        any(int(target[1], 16) < at for at, target in targets if target),
    )


def distinct_probes(sm):
    """One row for each distinct claim, leaving out the library's own loops, which hide nothing."""
    probes = {}
    for row in SPEC.rows:
        for (space, returns), claim in lowerings(row, sm).items():
            if space != "cluster" and claim.kind != "unsupported" and not claim.loops:
                key = (space, returns, claim.kind, claim.instructions, row if EVERYTHING else None)
                if claim.kind != "split" or not claim.fallbacks:
                    probes.setdefault(key, Probe(row, space, returns, claim))
    return list(probes.values())


@pytest.fixture(scope="session")
def sass(sm, tmp_path_factory):
    probes = distinct_probes(sm)
    source = "#include <atomsmith/atomic.hpp>\nextern __shared__ __align__(16) char shared_bytes[];\n"
    source += "".join(probe.source(number) for number, probe in enumerate(probes))
    cubin = nvcc(source, sm, "cubin", tmp_path_factory.mktemp(f"sass_{sm}"))
    listing = subprocess.run(["cuobjdump", "-sass", cubin], check=True, capture_output=True, text=True).stdout
    _, *parts = re.split(r"Function : probe_(\d+)\n", listing)
    bodies = dict(zip(map(int, parts[::2]), parts[1::2], strict=True))
    return {probe: read_sass(bodies[number]) for number, probe in enumerate(probes)}


def test_a_native_cell_is_one_hardware_instruction(sass):
    native = {probe: code for probe, code in sass.items() if probe.claim.kind == "native"}
    assert {probe.space for probe in native} == {"global", "shared"}
    wrong = {
        str(probe): code
        for probe, code in native.items()
        if code.loops
        or len(code.atomics) != (probe.function not in ("load", "store"))
        or code.swaps != (probe.function == "compare_exchange")
    }
    assert not wrong


def test_a_store_on_a_kernel_parameter_becomes_red(sass):
    checked = set()
    for probe, code in sass.items():
        if probe.space != "global" or probe.returns:
            continue
        reduces = [opcode.startswith("RED") for opcode in code.atomics]
        if probe.claim.kind in ("native", "masked"):
            assert reduces == [True], (str(probe), code)
        elif probe.function in ("store_add", "store_sub"):  # a guard or a carry may keep an ATOM as well
            assert any(reduces), (str(probe), code)
        checked.add(str(probe))
    assert {"i32 store_add in global memory", "f32 store_add in global memory"} <= checked


def said_by_explain(probe, sm):
    text = explain(SPEC, probe.row.type, probe.row.operation, "device", "relaxed", f"sm_{sm}")
    heading = rf"^  [\w, ]*\b{probe.function}\b[\w, ]* in (?:any|[\w, ]*{probe.space}[\w, ]*) memory: "
    return re.findall(heading + r"(\w+)\n((?:    .*\n?)*)", text, re.M)


def said_by_lowering_md(probe, sm):
    section = (
        (GENERATED / "lowering.md").read_text().split(f"## {probe.row.type.name}\n")[1].split("\n## ")[0]
    )
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")]
    return [
        (kind, " ".join(facts))
        for calls, targets, spaces, kind, *facts in rows
        if probe.function in calls.split(", ")
        and f"sm_{sm}" in targets.split(", ")
        and (spaces == "all" or probe.space in spaces)
    ]


@pytest.mark.parametrize("said_by", [said_by_explain, said_by_lowering_md])
def test_the_reports_admit_a_loop_exactly_where_the_hardware_runs_one(sass, sm, said_by):
    for probe, code in sass.items():
        [(kind, facts)] = said_by(probe, sm)
        assert kind == probe.claim.kind, str(probe)
        assert all(spelling in facts for spelling in spellings(probe.claim.instructions)), str(probe)
        admitted = bool(re.search(r"cas\.b|compare-and-swap|\bloop\b", facts))
        assert admitted == code.swaps, (str(probe), facts, code)
