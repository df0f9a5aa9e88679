"""Takes a node as the mapping, list, word or number that its place in a spec calls for."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TypeVar

from .document import Node
from .mistakes import Mistakes, quoted, unknown
from .model import Location, Value
from .names import Word, find_word, objection
from .values import read_number

MAY_BE_EMPTY = ("types", "operations", "laws", "examples")  # as when their items are commented out

T = TypeVar("T")


class Reader:
    """Each method reports what is wrong with its node and returns what it can, so that reading goes on."""

    def __init__(self) -> None:
        self.mistakes = Mistakes()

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

    def check_name(self, name: str, what: str, node: Node) -> None:
        if message := objection(name, what):
            self.mistakes.add(node.key_where, message)


def _describe(node: Node) -> str:
    if isinstance(node.value, str):
        return quoted(node.value)
    return (
        "an empty value" if node.value is None else "a list" if isinstance(node.value, list) else "a mapping"
    )


def _number(text: str) -> Value:
    try:
        return read_number(text)
    except ValueError as error:
        raise ValueError(f"{quoted(text)} {error}") from None
