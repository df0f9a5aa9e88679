"""Reads a spec's own types: new structs, and existing types that it adapts."""

import re
from collections.abc import Sequence
from functools import partial

from .document import Node
from .mistakes import QUOTE_IT, Mistakes, quoted
from .model import Adapted, Complex, Field, Struct, Type, alignment, scalars_of
from .shapes import Reader
from .stock import find_type, stock_scalars

MAX_COMPONENTS = 64
MAX_STRUCT_NESTING = 16
TYPE_KEYS = ("fields", "cpp", "include", "like")
CPP_TYPE = r"(::)?[A-Za-z_][A-Za-z0-9_:<>, *-]*"
HEADER = r"[A-Za-z0-9_.+-]+([/ ][A-Za-z0-9_.+-]+)*"


class Types:
    """The types that a spec may name. Its own may be used before they are defined."""

    def __init__(self, read: Reader, definitions: dict[str, Node]) -> None:
        self.read = read
        self.mistakes = read.mistakes
        self.known: dict[str, Type] = {scalar.name: scalar for scalar in stock_scalars()}
        self.declared: dict[str, Node] = {}
        self.attempted: set[str] = set()
        self.enclosing: list[str] = []  # the types being defined, outermost first
        self.adapted: dict[str, str] = {}  # by C++ type
        for name, node in definitions.items():
            read.check_name(name, "type", node)
            if re.fullmatch(rf"({'|'.join(self.known)})(x[0-9]+)?|complex_f(32|64)", name):
                self.mistakes.add(node.key_where, f"{quoted(name)} is a stock type; choose another name")
            else:
                self.declared[name] = node
        for name in self.declared:
            self.define(name)

    def find(self, node: Node) -> Type | None:
        name = node.value
        if not isinstance(name, str) or name not in self.declared:
            return self.read.text(node, partial(find_type, known=self.known))
        if name in self.enclosing:
            cycle = " -> ".join([*self.enclosing[self.enclosing.index(name) :], name])
            self.mistakes.add(node.where, f"a type cannot contain itself ({cycle}); use ptr or an index")
        elif len(self.enclosing) >= MAX_STRUCT_NESTING:
            self.mistakes.add(node.where, f"types nest over the limit of {MAX_STRUCT_NESTING} levels")
        else:
            self.define(name)
        return self.known.get(name)

    def define(self, name: str) -> None:
        if name in self.attempted:
            return
        self.attempted.add(name)
        self.enclosing.append(name)
        node = self.declared[name]
        has_fields = isinstance(node.value, dict) and "fields" in node.value
        found = self.read.keys(node, TYPE_KEYS, ["fields"] if has_fields else ["cpp", "like"])
        if type_ := self.struct(name, node, found) if "fields" in found else self.adapt(name, node, found):
            self.known[name] = type_
        self.enclosing.pop()

    def struct(self, name: str, node: Node, found: dict[str, Node]) -> Struct | None:
        if len(found) > 1:
            self.mistakes.add(
                node.key_where, "`fields` defines a type and `cpp` with `like` adapts one; keep one way"
            )
        if found["fields"].value == {}:
            self.mistakes.add(node.key_where, "a struct needs a field; add one, such as {count: u32}")
        entries = self.read.entries(found["fields"])
        fields = []
        for field_name, item in entries.items():
            self.read.check_name(field_name, "field", item)
            type_ = self.find(item)
            if isinstance(type_, Adapted | Complex):
                message = f"{type_.name} cannot be a field; write a scalar or vector with the same bits"
                self.mistakes.add(item.where, message)
            elif type_:
                fields.append(Field(field_name, type_))
        if not fields or len(fields) < len(entries):
            return None
        struct = Struct(name, tuple(fields), node.key_where)
        return struct if _check_struct(struct, self.mistakes) else None

    def adapt(self, name: str, node: Node, found: dict[str, Node]) -> Adapted | None:
        cpp = self.read.text(found.get("cpp"), _cpp_type, QUOTE_IT)
        include = self.read.text(found.get("include"), _header, "write one header")
        like = self.find(found["like"]) if "like" in found else None
        if cpp and (first := self.adapted.setdefault(cpp.replace(" ", "").removeprefix("::"), name)) != name:
            self.mistakes.add(
                found["cpp"].where, f"{quoted(cpp)} is already adapted as {quoted(first)}; keep one"
            )
        if isinstance(like, Adapted | Struct):
            self.mistakes.add(
                found["like"].where, f"`like` takes a stock type, such as f32x3, not {like.name}"
            )
            return None
        return Adapted(name, cpp, include, like, node.key_where) if cpp and like else None


def _check_struct(struct: Struct, mistakes: Mistakes) -> bool:
    message = None
    if len(scalars_of(struct)) > MAX_COMPONENTS:
        message = f"{struct.name} is over the limit of {MAX_COMPONENTS} components; split it"
    elif _nesting(struct) > MAX_STRUCT_NESTING:
        message = f"types nest over the limit of {MAX_STRUCT_NESTING} levels"
    elif padding := _first_padding(struct.fields):
        name, size = padding
        by_alignment = sorted(struct.fields, key=lambda member: -alignment(member.type))
        filler = {1: "u8", 2: "u16", 4: "u32", 8: "u64"}.get(size, f"u8x{size}")
        fix = f"add a field there, such as `spare: {filler}`"
        if not _first_padding(by_alignment):
            fix = f"order the fields as {', '.join(member.name for member in by_alignment)}"
        message = f"{struct.name} would have {size} byte{'s' * (size > 1)} of padding after `{name}`; {fix}"
    if message:
        mistakes.add(struct.where, message)
    return not message


def _nesting(type_: Type) -> int:
    return 1 + max(_nesting(member.type) for member in type_.fields) if isinstance(type_, Struct) else 0


def _first_padding(fields: Sequence[Field]) -> tuple[str, int] | None:
    """The field that it follows, and its size."""
    alignments = [alignment(member.type) for member in fields]
    end = 0
    for member, next_alignment in zip(fields, [*alignments[1:], max(alignments)], strict=True):
        end += member.type.size
        if gap := -end % next_alignment:
            return member.name, gap
    return None


def _cpp_type(text: str) -> str:
    text = " ".join(text.split())
    if not re.fullmatch(CPP_TYPE, text) or text.count("<") != text.count(">"):
        raise ValueError(
            f"{quoted(text)} is not a C++ type name; write one like glm::vec3, in quotes if it has a comma"
        )
    return text


def _header(text: str) -> str:
    match = re.fullmatch(rf'<({HEADER})>|"({HEADER})"|({HEADER})', text.strip())
    if not match:
        raise ValueError(f"{quoted(text)} is not a header on the include path; write one like glm/vec3.hpp")
    return match[0].strip('<>"')
