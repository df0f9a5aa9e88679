"""A YAML file as a tree of text with line numbers.

Scalars stay text until the reader knows what they should be: YAML's own rules make `no` a boolean and
`1e9` a string.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from .mistakes import QUOTE_IT, Mistakes, quoted
from .model import Location

MAX_BYTES = 1 << 20
MAX_NESTING = 32
MAX_NODES = 200_000  # with every alias expanded
TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
TIGHT_COLON = r"\w+:[^\s:]"
SPACE_IT = "put a space after the colon"


@dataclass(frozen=True)
class Node:
    where: Location
    value: str | list[Node] | dict[str, Node] | None
    key_where: Location  # in a mapping, the line of its key
    count: int = 1  # of nodes, with aliases expanded
    height: int = 0


def read_document(path: Path, mistakes: Mistakes) -> Node:
    start = Location(str(path), 1)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise mistakes.fatal(
            start, f"cannot read the spec: {error.strerror}; `init` writes a starter"
        ) from None
    if len(data) > MAX_BYTES:
        raise mistakes.fatal(start, f"the spec is over the limit of {MAX_BYTES >> 20} MiB; split it")
    text = _with_plain_spaces(data.decode("utf-8-sig", errors="replace"), start.file, mistakes)
    try:
        composer = _Composer(start.file, text, mistakes)
        root = composer.document()
    except yaml.reader.ReaderError as error:
        where = replace(start, line=text.count("\n", 0, error.position) + 1)
        raise mistakes.fatal(where, "this line has a control character; save the file as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        raise mistakes.fatal(*_syntax_mistake(error, start.file, text)) from None
    except (ValueError, OverflowError) as error:  # PyYAML lets these out, for an escape such as "\UFFFFFFFF"
        raise mistakes.fatal(
            replace(start, line=composer.parser.line + 1), f"not valid YAML: {error}"
        ) from None
    if root is None or root.value is None:
        raise mistakes.fatal(start, "the spec is empty; `init` writes a starter")
    return root


def _with_plain_spaces(text: str, file: str, mistakes: Mistakes) -> str:
    """A tab is a mistake only as indentation, where its width matters. Web pages bring no-break spaces."""
    for number, line in enumerate(text.splitlines(), 1):
        if re.match(r" *\t\s*[^\s#]", line):
            mistakes.add(Location(file, number), "YAML does not allow a tab as indentation; use spaces")
    mistakes.raise_any()
    return re.sub("[\t\N{NO-BREAK SPACE}]", " ", text)


def _syntax_mistake(error: yaml.MarkedYAMLError, file: str, text: str) -> tuple[Location, str]:
    assert error.problem_mark
    lines = text.splitlines()
    line = min(error.problem_mark.line + 1, len(lines))
    # YAML takes `key:value` for plain text, and so finds fault only with the next key.
    for number in range(max(line - 1, 1), line + 1):
        if re.match(rf"[- ]*{TIGHT_COLON}", lines[number - 1]):
            return Location(file, number), f"not valid YAML: {SPACE_IT}"
    if lines[line - 1].lstrip().startswith("```"):
        return Location(file, line), "this line is a Markdown fence; remove it"
    message = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark:
        message += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    is_cpp = re.search(r"\b(result|cpp):", lines[line - 1])
    advice = QUOTE_IT if is_cpp else "check the indentation, brackets and quotes"
    return Location(file, line), f"{message}; {advice}"


class _Composer:
    """Builds the tree from parser events, so that a limit stops the reading when it is passed."""

    def __init__(self, file: str, text: str, mistakes: Mistakes) -> None:
        self.file = file
        self.text = text
        self.parser = yaml.SafeLoader(text)
        self.events: Iterator[yaml.Event] = iter(self.parser.get_event, None)
        self.mistakes = mistakes
        self.anchors: dict[str | None, Node] = {}

    def document(self) -> Node | None:
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, 0)
                if root is None or root.value is None:
                    root = node
                elif node.value is not None:
                    raise self.mistakes.fatal(
                        node.where, "a second YAML document starts here; remove the `---`"
                    )
        return root

    def node(self, event: yaml.NodeEvent, depth: int) -> Node:
        assert event.start_mark
        where = Location(self.file, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.mistakes.fatal(
                    where, f"*{event.anchor} needs a complete &{event.anchor} before it"
                )
            node = self.anchors[event.anchor]
            self.check_limits(where, depth + node.height, node.count)
            return node
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag and event.tag not in TAGS:
            self.mistakes.add(where, f"YAML reads a leading ! as a tag; {QUOTE_IT}")
        if isinstance(event, yaml.ScalarEvent):
            self.check_comments(event, where)
            is_null = not event.style and event.value in ("", "~", "null", "Null", "NULL")
            node = Node(where, None if is_null else event.value, where)
        else:
            node = self.collection(where, isinstance(event, yaml.MappingStartEvent), depth + 1)
        self.anchors[event.anchor] = node
        return node

    def collection(self, where: Location, is_mapping: bool, depth: int) -> Node:
        count = 1
        self.check_limits(where, depth, count)
        children = []
        while isinstance(event := next(self.events), yaml.NodeEvent):
            children.append(self.node(event, depth))
            count += children[-1].count
            self.check_limits(where, depth, count)
        height = 1 + max((child.height for child in children), default=0)
        return Node(where, self.mapping(children) if is_mapping else children, where, count, height)

    def mapping(self, children: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, node in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                self.mistakes.add(key.where, f"a key must be a name; {QUOTE_IT}")
            elif node.value is None and re.match(TIGHT_COLON, key.value):
                raise self.mistakes.fatal(
                    key.where, f"YAML reads {quoted(key.value)} as one word; {SPACE_IT}"
                )
            elif key.value == "<<":
                for source in node.value if isinstance(node.value, list) else [node]:
                    if isinstance(source.value, dict):
                        merged |= {name: item for name, item in source.value.items() if name not in merged}
                    else:
                        self.mistakes.add(key.where, "only a mapping can be merged with <<")
            elif key.value in own:
                first = own[key.value].key_where.line
                self.mistakes.add(
                    key.where, f"duplicate key {quoted(key.value)}, first on line {first}; keep one"
                )
            else:
                own[key.value] = replace(node, key_where=key.where)
        return merged | own

    def check_comments(self, event: yaml.ScalarEvent, where: Location) -> None:
        """A C++ comment that is not in the file as such has had the next line joined to it."""
        assert event.start_mark and event.end_mark
        source = self.text[event.start_mark.index : event.end_mark.index]
        comments = re.findall(r"//.*", event.value) if event.end_mark.line > event.start_mark.line else []
        if any(comment.rstrip() not in source for comment in comments):
            self.mistakes.add(
                where,
                "YAML joins these lines, so the // comment hides the rest; write /* */, or start with |",
            )

    def check_limits(self, where: Location, depth: int, count: int) -> None:
        if depth > MAX_NESTING:
            raise self.mistakes.fatal(where, f"nesting is over the limit of {MAX_NESTING} levels")
        if count > MAX_NODES:
            raise self.mistakes.fatal(
                where, f"with aliases expanded this is over the limit of {MAX_NODES:,} values"
            )
