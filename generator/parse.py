"""Reads a spec into the model, and reports every mistake in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TypeVar, cast, get_args

from . import names, values
from .document import QUOTE_IT, Mistakes, Node, quoted, read_document, unknown
from .model import (
    ORDERS,
    SCOPES,
    Adapted,
    Complex,
    Example,
    Field,
    Kind,
    Law,
    Level,
    Location,
    Operation,
    Product,
    Scalar,
    Spec,
    Struct,
    Type,
    Value,
    Vector,
)
from .resources import data_dir
from .targets import load_targets
from .validate import MAX_STRUCT_NESTING, Mention, check_mentions, check_rows, check_struct

MAX_CELLS = 500_000  # counting every scope and order, since each pair costs as much as a full one
MAX_EXAMPLES = 100
MAX_LANES = 64
LEVELS: tuple[Level, ...] = get_args(Level)
DEFAULT_LEVELS = LEVELS[:-1]
SPEC_KEYS = ("namespace", "targets", "levels", "subnormals", "amd_memory", "types", "operations", "generate")
TYPE_KEYS = ("fields", "cpp", "include", "like")
OPERATION_KEYS = ("result", "laws", "identity", "examples")
EXAMPLE_KEYS = ("old", "value", "result")
PRODUCT_KEYS = ("types", "operations", "scopes", "orders")
MAY_BE_EMPTY = ("types", "operations", "laws", "examples")  # as when their items are commented out
SUBNORMALS = ("keep", "flush")
AMD_MEMORY = ("any", "coarse_grained")
CPP_TYPE = r"(::)?[A-Za-z_][A-Za-z0-9_:<>, *-]*"
HEADER = r"[A-Za-z0-9_.+-]+([/ ][A-Za-z0-9_.+-]+)*"

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


def stock_spec_path() -> Path:
    return data_dir("spec") / "default.yaml"


def load_spec(path: Path | None = None) -> Spec:
    """The spec in a file, or the stock one. Raises SpecError."""
    reader = _Reader(*stock_definitions())
    spec = reader.spec(read_document(path or stock_spec_path(), reader.mistakes))
    reader.mistakes.raise_any()
    return spec


def find_type(spelling: str, known: Mapping[str, Type]) -> Type:
    """A known type, or a vector or complex type made from one. Raises ValueError."""
    name = spelling if spelling in known else names.stock_type_name(spelling)
    made = {type_.name: type_ for type_ in complex_types()}
    if name in known or name in made:
        return known.get(name) or made[name]
    if (match := re.fullmatch(r"(\w+)x([0-9]+)", name)) and (element := known.get(match[1])):
        if not isinstance(element, Scalar) or element.kind == "pointer":
            raise ValueError(f"a vector holds stock numbers, not {element.name}; define a type with `fields`")
        if match[2] not in map(str, range(2, MAX_LANES + 1)):
            raise ValueError(f"{quoted(spelling)} is outside the limit of 2 to {MAX_LANES} lanes")
        return Vector(element, int(match[2]))
    lanes = re.search(r"x[0-9]{1,2}$", spelling.lower())
    vectors = [scalar.name + lanes[0] for scalar in stock_definitions()[0]] if lanes else []
    raise ValueError(unknown("type", spelling, [*known, *made, *vectors, *names.TYPE_SPELLINGS]))


def find_word(spelling: str, known: Collection[Word], what: str) -> Word:
    """An operation, scope, order or the like, by its name or a C++ spelling. Raises ValueError."""
    for name in (spelling, names.stock_word(spelling)):
        if name in known:
            return cast(Word, name)
    raise ValueError(unknown(what, name, known))


def complex_types() -> list[Complex]:
    return [Complex(scalar) for scalar in stock_definitions()[0] if scalar.name in ("f32", "f64")]


@cache
def stock_definitions() -> tuple[tuple[Scalar, ...], tuple[Operation, ...]]:
    reader = _Reader((), ())
    scalars, operations = (
        reader.entries(
            reader.keys(read_document(data_dir("spec") / f"{key}.yaml", reader.mistakes), [key])[key]
        )
        for key in ("types", "operations")
    )
    definitions = (
        tuple(reader.stock_scalar(name, node) for name, node in scalars.items()),
        tuple(reader.operation(name, node, is_stock=True) for name, node in operations.items()),
    )
    reader.mistakes.raise_any()
    return definitions


@cache
def _stock_targets() -> Node:
    reader = _Reader((), ())
    return reader.keys(read_document(stock_spec_path(), reader.mistakes), SPEC_KEYS)["targets"]


class _Reader:
    """Each method reports what is wrong with its node and returns what it can, so that reading goes on."""

    def __init__(self, scalars: tuple[Scalar, ...], operations: tuple[Operation, ...]) -> None:
        self.mistakes = Mistakes()
        self.types: dict[str, Type] = {scalar.name: scalar for scalar in scalars}
        self.operations = {operation.name: operation for operation in operations}
        self.declared: dict[str, Node] = {}  # the spec's own types, which may be used before they are defined
        self.attempted: set[str] = set()
        self.enclosing: list[str] = []  # the types being defined, outermost first
        self.adapted: dict[str, str] = {}  # by C++ type
        self.mentions: list[Mention] = []

    # The shapes of YAML.

    def entries(self, node: Node | None) -> dict[str, Node]:
        if node is None or node.value is None:
            return {}
        if isinstance(node.value, dict):
            return node.value
        self.mistakes.add(node.where, f"expected `key: value` pairs, not {_describe(node)}")
        return {}

    def keys(self, node: Node, allowed: Collection[str], required: Collection[str] = ()) -> dict[str, Node]:
        """The entries that are allowed and have a value."""
        entries = self.entries(node)
        for key, item in entries.items():
            if key not in allowed:
                self.mistakes.add(item.key_where, unknown("key", key, allowed))
            elif item.value is None and (key in required or key not in MAY_BE_EMPTY):
                self.mistakes.add(item.key_where, f"`{key}` is empty; give it a value")
        # A misspelt key is one mistake, and not a missing key too.
        if all(key in allowed for key in entries) and not isinstance(node.value, str | list):
            for key in required:
                if key not in entries:
                    self.mistakes.add(node.key_where, f"`{key}` is missing; add it")
        return {key: item for key, item in entries.items() if key in allowed and item.value is not None}

    def items(self, node: Node | None, *, may_be_empty: bool = False) -> list[Node]:
        """One item stands for a list of one."""
        if node is None:
            return []
        if node.value == [] and not may_be_empty:
            self.mistakes.add(node.where, "this list is empty; put at least one item in it")
        return node.value if isinstance(node.value, list) else [node]

    def text(self, node: Node | None, convert: Callable[[str], T], advice: str = "write a name") -> T | None:
        if node is None:
            return None
        if not isinstance(node.value, str):
            self.mistakes.add(node.where, f"did not expect {_describe(node)} here; {advice}")
            return None
        try:
            return convert(node.value)
        except ValueError as error:
            self.mistakes.add(node.where, str(error))
            return None

    def words(self, node: Node | None, known: Collection[Word], what: str) -> dict[Word, Location]:
        convert = partial(find_word, known=known, what=what)
        items = self.items(node, may_be_empty=what == "law")
        return {word: item.where for item in items if (word := self.text(item, convert))}

    def value(self, node: Node) -> Value | None:
        if isinstance(node.value, list):
            items = [self.value(item) for item in node.value]
            return None if None in items else tuple(item for item in items if item is not None)
        return self.text(node, _number, "write a number, or a [list] of them in the order of the fields")

    # The parts of a spec.

    def spec(self, root: Node) -> Spec:
        found = self.keys(root, SPEC_KEYS, ["generate"])
        namespace = self.text(found.get("namespace"), _namespace)
        targets = self.words(found.get("targets") or _stock_targets(), load_targets(), "target")
        levels = self.words(found.get("levels"), LEVELS, "level") or DEFAULT_LEVELS
        subnormals = self.text(found.get("subnormals"), partial(find_word, known=SUBNORMALS, what="choice"))
        memory = self.text(found.get("amd_memory"), partial(find_word, known=AMD_MEMORY, what="choice"))
        self.define_all(self.entries(found.get("types")), self.entries(found.get("operations")))
        spec = Spec(
            namespace=namespace or "atomsmith",
            targets=tuple(targets),
            levels=LEVELS[: max(map(LEVELS.index, levels)) + 1],
            flush_subnormals=subnormals == "flush",
            coarse_grained=memory == "coarse_grained",
            types=tuple(self.types.values()),
            operations=tuple(self.operations.values()),
            products=self.products(found.get("generate")),
        )
        check_mentions(spec, self.mentions, self.mistakes)
        check_rows(spec, self.mistakes)
        return spec

    def define_all(self, types: dict[str, Node], operations: dict[str, Node]) -> None:
        for name, node in types.items():
            self.check_name(name, "type", node)
            if re.fullmatch(rf"({'|'.join(self.types)})(x[0-9]+)?|complex_f(32|64)", name):
                self.mistakes.add(node.key_where, f"{quoted(name)} is a stock type; choose another name")
            else:
                self.declared[name] = node
        for name in self.declared:
            self.define_type(name)
        stock = {spelling for stock in self.operations.values() for spelling in (stock.name, stock.tag)}
        for name, node in operations.items():
            operation = self.operation(name, node, is_stock=False)
            if name in stock:
                self.mistakes.add(node.key_where, f"{quoted(name)} is a stock operation; choose another name")
                continue
            self.check_name(name, "operation", node)
            self.operations[name] = operation

    def check_name(self, name: str, what: str, node: Node) -> None:
        if message := names.objection(name, what):
            self.mistakes.add(node.key_where, message)

    def type(self, node: Node) -> Type | None:
        name = node.value
        if not isinstance(name, str) or name not in self.declared:
            return self.text(node, partial(find_type, known=self.types))
        if name in self.enclosing:
            cycle = " -> ".join([*self.enclosing[self.enclosing.index(name) :], name])
            self.mistakes.add(node.where, f"a type cannot contain itself ({cycle}); use ptr or an index")
        elif len(self.enclosing) >= MAX_STRUCT_NESTING:
            self.mistakes.add(node.where, f"types nest over the limit of {MAX_STRUCT_NESTING} levels")
        else:
            self.define_type(name)
        return self.types.get(name)

    def define_type(self, name: str) -> None:
        if name in self.attempted:
            return
        self.attempted.add(name)
        self.enclosing.append(name)
        node = self.declared[name]
        has_fields = isinstance(node.value, dict) and "fields" in node.value
        found = self.keys(node, TYPE_KEYS, ["fields"] if has_fields else ["cpp", "like"])
        if type_ := self.struct(name, node, found) if "fields" in found else self.adapt(name, node, found):
            self.types[name] = type_
        self.enclosing.pop()

    def struct(self, name: str, node: Node, found: dict[str, Node]) -> Struct | None:
        if len(found) > 1:
            self.mistakes.add(
                node.key_where, "`fields` defines a type and `cpp` with `like` adapts one; keep one way"
            )
        if found["fields"].value == {}:
            self.mistakes.add(node.key_where, "a struct needs a field; add one, such as {count: u32}")
        entries = self.entries(found["fields"])
        fields = []
        for field_name, item in entries.items():
            self.check_name(field_name, "field", item)
            type_ = self.type(item)
            if isinstance(type_, Adapted | Complex):
                message = f"{type_.name} cannot be a field; write a scalar or vector with the same bits"
                self.mistakes.add(item.where, message)
            elif type_:
                fields.append(Field(field_name, type_))
        if not fields or len(fields) < len(entries):
            return None
        struct = Struct(name, tuple(fields), node.key_where)
        return struct if check_struct(struct, self.mistakes) else None

    def adapt(self, name: str, node: Node, found: dict[str, Node]) -> Adapted | None:
        cpp = self.text(found.get("cpp"), _cpp_type, QUOTE_IT)
        include = self.text(found.get("include"), _header, "write one header")
        like = self.type(found["like"]) if "like" in found else None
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

    def stock_scalar(self, name: str, node: Node) -> Scalar:
        found = self.keys(node, keys := ("kind", "size", "cpp"), keys)
        kinds: list[Kind] = list(self.words(found.get("kind"), get_args(Kind), "kind"))
        self.mistakes.raise_any()
        return Scalar(name, kinds[0], self.text(found["size"], int) or 0, self.text(found["cpp"], str) or "")

    def operation(self, name: str, node: Node, *, is_stock: bool) -> Operation:
        if is_stock:
            found = self.keys(node, (*OPERATION_KEYS, "kinds", "inverse_of"))
        else:
            found = self.keys(node, OPERATION_KEYS, ["result"])
        result = self.text(found.get("result"), _expression, QUOTE_IT)
        identity: Value | str | None = None
        if "identity" in found:
            identity = (
                self.text(found["identity"], _expression) if is_stock else self.value(found["identity"])
            )
        examples = [self.example(item) for item in self.items(found.get("examples"), may_be_empty=True)]
        if len(examples) > MAX_EXAMPLES:
            raise self.mistakes.fatal(
                found["examples"].key_where, f"over the limit of {MAX_EXAMPLES} examples"
            )
        return Operation(
            name=name,
            where=node.key_where,
            result=result if is_stock else result or "old",  # a faulty one is still a user's operation
            laws=frozenset(self.words(found.get("laws"), get_args(Law), "law")),
            identity=identity,
            identity_where=found.get("identity", node).key_where,
            examples=tuple(example for example in examples if example),
            kinds=frozenset(self.words(found.get("kinds"), get_args(Kind), "kind")),
            inverse_of=self.text(found.get("inverse_of"), str),
        )

    def example(self, node: Node) -> Example | None:
        found = self.keys(node, EXAMPLE_KEYS, EXAMPLE_KEYS)
        old, value, result = (self.value(found[key]) if key in found else None for key in EXAMPLE_KEYS)
        return (
            None
            if old is None or value is None or result is None
            else Example(old, value, result, node.where)
        )

    def products(self, node: Node | None) -> tuple[Product, ...]:
        entries = []
        cells = 0
        for item in self.items(node):
            entry = self.product(item)
            cells += len(entry.types) * len(entry.operations) * len(SCOPES) * len(ORDERS)
            if cells > MAX_CELLS:
                raise self.mistakes.fatal(
                    item.where, f"the spec is over the limit of {MAX_CELLS:,} cells; split it"
                )
            entries.append(entry)
        return tuple(entries)

    def product(self, node: Node) -> Product:
        mistakes_before = self.mistakes.count
        found = self.keys(node, PRODUCT_KEYS, ["types", "operations"])
        types = [(self.type(item), item.where) for item in self.items(found.get("types"))]
        operations = self.words(found.get("operations"), self.operations, "operation")
        orders = self.words(found.get("orders"), ORDERS, "order")
        entry = Product(
            types=tuple(dict.fromkeys(type_ for type_, _ in types if type_)),
            operations=tuple(self.operations[name] for name in operations),
            scopes=tuple(self.words(found.get("scopes"), SCOPES, "scope")) or SCOPES,
            orders=tuple(orders) or ORDERS,
            where=node.where,
        )
        if self.mistakes.count == mistakes_before and all(type_ for type_, _ in types):
            lines = {("type", type_.name): where for type_, where in types if type_}
            lines |= {("operation", name): where for name, where in operations.items()}
            lines |= {("order", name): where for name, where in orders.items()}
            self.mentions.append((entry, lines))
        return entry


def _describe(node: Node) -> str:
    if isinstance(node.value, str):
        return quoted(node.value)
    return (
        "an empty value" if node.value is None else "a list" if isinstance(node.value, list) else "a mapping"
    )


def _number(text: str) -> Value:
    try:
        return values.read_number(text)
    except ValueError as error:
        raise ValueError(f"{quoted(text)} {error}") from None


def _namespace(name: str) -> str:
    if message := names.objection(name, "namespace"):
        raise ValueError(message)
    return name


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


def _expression(text: str) -> str:
    text = text.strip()
    if not text or re.match(r"return\b", text):
        raise ValueError("write one C++ expression of `old` and `value`, with no `return`")
    if not "".join(text.split()).isprintable():
        raise ValueError("this has a character that cannot be printed; put C++ in 'single quotes'")
    return text
