"""Reads a module of cells, as PTX, into the memory-ordering instructions of each cell."""

import re
from dataclasses import dataclass
from functools import cache

SCOPES = ("thread", "block", "cluster", "device", "system")
ORDERS = ("relaxed", "acquire", "release", "acq_rel", "seq_cst")
FORM_COUNT = 50
PTX_SCOPES = ("cta", "cluster", "gpu", "sys")
PTX_ORDERS = ("relaxed", "acquire", "release", "acq_rel", "sc")
PTX_SPACES = {"global": "global", "shared": "shared", "shared::cta": "shared", "shared::cluster": "cluster"}

FUNCTION = re.compile(
    r"^(?:\.\w+ )*\.func\s+(?:\([^)]*\)\s*)?([\w$]+)\s*\([^)]*\)[^{;]*^\{$(.*?)^\}$", re.M | re.S
)
TABLE = re.compile(r"\bcells_of_(\w+)\[\d+\] = \{(.*?)\};")
EVENT = re.compile(
    r"^(?P<label>\$\w+):"
    r"|(?P<guard>@!?%\w+\s+)?\b(?:"
    r"(?P<access>(?:atom|red|fence|membar|(?:ld|st)(?=\S*\.(?:relaxed|acquire|release)))\.[\w.:]+)"
    r"|bra(?:\.uni)?\s+(?P<target>\$\w+)"
    r"|call(?:\.uni)?\s+(?:\(\w+\),\s*)?(?P<callee>[\w$]+)"
    r"|(?P<exit>ret|trap);)",
    re.M,
)


@dataclass(frozen=True)
class Access:
    opcode: str  # atom, red, ld, st or fence
    order: str | None
    scope: str | None
    space: str  # global, shared, cluster or generic
    spelling: str  # as in the target table: add.u32, ld.b32

    @property
    def writes(self):
        return self.opcode in ("atom", "red", "st")

    @property
    def size(self):
        lanes = re.search(r"\.v(\d)\.", self.spelling)
        bits, packed = re.search(r"(\d+)(x2)?$", self.spelling).groups()
        return int(bits) // 8 * (2 if packed else 1) * (int(lanes[1]) if lanes else 1)

    def __str__(self):
        return f"{self.opcode}.{self.order}.{self.scope}.{self.space} {self.spelling}"


@cache
def read_access(text):
    opcode, *words = text.split(".")
    order = next((word for word in words if word in PTX_ORDERS), None)
    scope = next((word for word in words if word in PTX_SCOPES), None)
    space = next((word for word in words if word in PTX_SPACES), None)
    rest = [word for word in words if word not in (order, scope, space)]
    spelling = ".".join(rest if opcode in ("atom", "red") else [opcode, *rest])
    return Access(opcode, order, scope, PTX_SPACES.get(space, "generic"), spelling)


@dataclass(frozen=True)
class Function:
    accesses: frozenset[Access]
    callees: frozenset[str]
    unfenced: frozenset[Access | str]  # the accesses and callees that some path reaches before any fence.sc


def read_function(body):
    events = list(EVENT.finditer(body))
    labels = {event["label"]: index for index, event in enumerate(events) if event["label"]}
    unfenced, seen, starts = set(), set(), [0]
    while starts:
        for index in range(starts.pop(), len(events)):
            event = events[index]
            if index in seen or (event["access"] or "").startswith("fence.sc"):
                break
            seen.add(index)
            if event["access"] or event["callee"]:
                unfenced.add(event["callee"] or read_access(event["access"]))
            if event["target"]:
                starts.append(labels[event["target"]])
            if (event["target"] or event["exit"]) and not event["guard"]:
                break
    return Function(
        frozenset(read_access(event["access"]) for event in events if event["access"]),
        frozenset(event["callee"] for event in events if event["callee"]),
        frozenset(unfenced),
    )


@dataclass(frozen=True)
class Cell:
    scope: str
    order: str
    returns: bool  # false for store_OP
    inline: frozenset[Access]
    called: frozenset[Access]  # in the functions that it calls
    unfenced: frozenset[Access]

    @property
    def accesses(self):
        return self.inline | self.called


def read_module(text):
    """For each type, the cells of each row, found through the very tables that the device test runs."""
    functions = {name: read_function(body) for name, body in FUNCTION.findall(text)}

    def accesses_below(name):
        callees = functions[name].callees & functions.keys()
        return frozenset().union(*(functions[callee].accesses | accesses_below(callee) for callee in callees))

    def unfenced_in(name):
        reached = functions[name].unfenced
        own = frozenset(item for item in reached if isinstance(item, Access))
        return own.union(*(unfenced_in(callee) for callee in reached & functions.keys()))

    def cell(form, name):
        point = SCOPES[form // 10], ORDERS[form % 10 // 2]
        return Cell(*point, form % 2 == 0, functions[name].accesses, accesses_below(name), unfenced_in(name))

    def row(words):
        # The layout of Cells in harness/batch.hpp. PTX leaves out trailing zeros.
        _, forms, *names = [*words, "0", "0"]
        compiled = [form for form in range(FORM_COUNT) if int(forms) >> form & 1]
        return [cell(form, name) for form, name in zip(compiled, names, strict=False)]

    stride = 2 + FORM_COUNT
    tables = {name: listed.split(", ") for name, listed in TABLE.findall(text)}
    return {
        name: [row(words[start : start + stride]) for start in range(0, len(words), stride)]
        for name, words in tables.items()
    }
