"""The types, operations and targets that a spec has without defining them."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import get_args

from . import names
from .document import Node, read_document
from .mistakes import quoted, unknown
from .model import Complex, Kind, Operation, Scalar, Type, Vector
from .parse_operations import read_operation
from .resources import data_dir
from .shapes import Reader

MAX_LANES = 64


def stock_spec_path() -> Path:
    return data_dir("spec") / "default.yaml"


@cache
def stock_targets() -> Node:
    read = Reader()
    return read.entries(read_document(stock_spec_path(), read.mistakes))["targets"]


@cache
def stock_scalars() -> tuple[Scalar, ...]:
    read = Reader()
    return tuple(_scalar(read, name, node) for name, node in _definitions(read, "types").items())


@cache
def stock_operations() -> tuple[Operation, ...]:
    read = Reader()
    nodes = _definitions(read, "operations")
    operations = tuple(read_operation(read, name, node, is_stock=True) for name, node in nodes.items())
    read.mistakes.raise_any()
    return operations


def complex_types() -> list[Complex]:
    return [Complex(scalar) for scalar in stock_scalars() if scalar.name in ("f32", "f64")]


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
    vectors = [scalar.name + lanes[0] for scalar in stock_scalars()] if lanes else []
    raise ValueError(unknown("type", spelling, [*known, *made, *vectors, *names.TYPE_SPELLINGS]))


def _definitions(read: Reader, key: str) -> dict[str, Node]:
    root = read_document(data_dir("spec") / f"{key}.yaml", read.mistakes)
    return read.entries(read.keys(root, [key])[key])


def _scalar(read: Reader, name: str, node: Node) -> Scalar:
    found = read.keys(node, keys := ("kind", "size", "cpp"), keys)
    kinds: list[Kind] = list(read.words(found.get("kind"), get_args(Kind), "kind"))
    size, cpp = read.text(found.get("size"), int), read.text(found.get("cpp"), str)
    read.mistakes.raise_any()
    assert size and cpp
    return Scalar(name, kinds[0], size, cpp)
