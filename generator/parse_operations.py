"""Reads the definition of an operation, stock or the spec's own."""

import re
from typing import get_args

from .document import Node
from .mistakes import QUOTE_IT
from .model import Example, Kind, Law, Operation, Value
from .shapes import Reader

MAX_EXAMPLES = 100
OPERATION_KEYS = ("result", "laws", "identity", "examples")
EXAMPLE_KEYS = ("old", "value", "result")


def read_operation(read: Reader, name: str, node: Node, *, is_stock: bool) -> Operation:
    if is_stock:
        found = read.keys(node, (*OPERATION_KEYS, "kinds", "inverse_of"))
    else:
        found = read.keys(node, OPERATION_KEYS, ["result"])
    result = read.text(found.get("result"), _expression, QUOTE_IT)
    identity: Value | str | None = None
    if "identity" in found:
        identity = read.text(found["identity"], _expression) if is_stock else read.value(found["identity"])
    examples = [_example(read, item) for item in read.items(found.get("examples"), may_be_empty=True)]
    if len(examples) > MAX_EXAMPLES:
        raise read.mistakes.fatal(found["examples"].key_where, f"over the limit of {MAX_EXAMPLES} examples")
    return Operation(
        name=name,
        where=node.key_where,
        result=result if is_stock else result or "old",  # a faulty one is still a user's operation
        laws=frozenset(read.words(found.get("laws"), get_args(Law), "law")),
        identity=identity,
        identity_where=found.get("identity", node).key_where,
        examples=tuple(example for example in examples if example),
        kinds=frozenset(read.words(found.get("kinds"), get_args(Kind), "kind")),
        inverse_of=read.text(found.get("inverse_of"), str),
    )


def _example(read: Reader, node: Node) -> Example | None:
    found = read.keys(node, EXAMPLE_KEYS, EXAMPLE_KEYS)
    old, value, result = (read.value(found[key]) if key in found else None for key in EXAMPLE_KEYS)
    return None if old is None or value is None or result is None else Example(old, value, result, node.where)


def _expression(text: str) -> str:
    text = text.strip()
    if not text or re.match(r"return\b", text):
        raise ValueError("write one C++ expression of `old` and `value`, with no `return`")
    if not "".join(text.split()).isprintable():
        raise ValueError("this has a character that cannot be printed; put C++ in 'single quotes'")
    return text
