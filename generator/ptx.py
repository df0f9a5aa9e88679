"""Spells a row of the PTX table as inline assembly."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .targets import Instruction

_CONSTRAINTS = {8: "h", 16: "h", 32: "r", 64: "l"}
# Floats go in float registers: ptxas 13.0 miscompiles the truncation of a float held in an untyped one.
_FLOATS = {".f32": ("f", "float"), ".f64": ("d", "double")}


@dataclass(frozen=True)
class Statement:
    """One asm statement, cut where the order, the scope and the address space go."""

    condition: str
    orders: str  # the macro that lists the orders which this opcode takes
    head: str
    tail: str
    operands: str


@dataclass(frozen=True)
class Wrapper:
    name: str
    registers: str  # the C++ type of an operand
    whole: bool
    spaces: str  # the macro that lists its address spaces
    template_parameters: str
    parameters: tuple[str, ...]
    statements: tuple[Statement, ...]


def _registers(spelling: str) -> tuple[int, str, str]:
    """How many registers hold an operand, with their constraint and their C++ type."""
    match = re.search(r"(?:\.v(\d))?\.[a-z]+(\d+)(x2)?$", spelling)
    assert match, spelling
    count, bits = int(match[1] or 1), int(match[2]) * (2 if match[3] else 1)
    if bits == 128:
        count, bits = 2, 64
    return count, *_FLOATS.get(spelling[-4:], (_CONSTRAINTS[bits], f"word<{max(bits, 16) // 8}>"))


def _statement(row: Instruction, opcode: str, inputs: list[str], condition: str) -> Statement:
    outputs = ["old"] if opcode in ("ld", "atom") else []
    count, constraint, _ = _registers(row.spelling)
    names = outputs + inputs
    numbered = {name: [f"%{i * count + part}" for part in range(count)] for i, name in enumerate(names)}
    text = {name: "{" + ", ".join(parts) + "}" if count > 1 else parts[0] for name, parts in numbered.items()}
    before = after = ""
    if row.size == 16:  # C++ has no constraint for a 128-bit register
        before = f"{{ .reg .b128 {', '.join(names)}; " + "".join(f"mov.b128 {n}, {text[n]}; " for n in inputs)
        after = "".join(f" mov.b128 {text[name]}, {name};" for name in outputs) + " }"
        text = {name: name for name in names}
    arguments = [*(text[n] for n in outputs), f"[%{len(names) * count}]", *(text[n] for n in inputs)]

    def bind(group: list[str], mode: str) -> list[str]:
        return [f'"{mode}{constraint}"({name}[{part}])' for name in group for part in range(count)]

    suffix = row.spelling.removeprefix(f"{opcode}.")
    return Statement(
        condition=condition,
        orders={"atom": "ATOM", "ld": "LOAD"}.get(opcode, "STORE"),
        head=before + opcode,
        tail=f".{suffix} {', '.join(arguments)};{after}",
        operands=" : ".join(["", ", ".join(bind(outputs, "=")), ", ".join([*bind(inputs, ""), '"l"(at)'])]),
    )


def wrapper(row: Instruction) -> Wrapper:
    inputs = {"load": [], "compare_exchange": ["expected", "desired"]}.get(row.operation, ["value"])
    opcodes = {
        "load": {"ld": ""},
        "store": {"st": ""},
        "exchange": {"atom": ""},
        "compare_exchange": {"atom": ""},
    }.get(row.operation, {"atom": "if constexpr (Returns) ", "red": "else "})
    count, _, register = _registers(row.spelling)
    return Wrapper(
        name=row.cpp,
        registers=f"array<{register}, {count}>",
        whole=not any("x" in name for name in row.types),
        spaces="ANY_SPACE" if "shared" in row.spaces else "GLOBAL",
        template_parameters="scope S, order O" + (", bool Returns" if len(inputs) == 1 else ""),
        parameters=tuple(inputs),
        statements=tuple(_statement(row, opcode, inputs, condition) for opcode, condition in opcodes.items()),
    )
