"""Joins the headers of a library into one that needs no other."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence

Condition = frozenset[str]  # preprocessor expressions that all hold

INCLUDE = r'^# *include "([^"]+)".*\n'
EMPTY_IF = r"^# *if.*\n(# *el.*\n)*# *endif.*\n"
REOPENED = r"^}  // namespace (\S+)\n\n((?://.*\n)+)\nnamespace \1 {\n\n"


def amalgamate(files: Mapping[str, str], roots: Sequence[str]) -> str:
    """Each header once, after those that it includes, and under the #if that it was included under."""
    reached: dict[str, set[Condition]] = {}
    ordered: dict[str, None] = {}

    def visit(path: str, condition: Condition) -> None:
        if not any(known <= condition for known in reached.setdefault(path, set())):
            reached[path] = {condition, *(known for known in reached[path] if not condition <= known)}
            for name, terms in _includes(files[path]):
                visit(posixpath.normpath(posixpath.join(posixpath.dirname(path), name)), condition | terms)
            ordered[path] = None

    for root in roots:
        visit(root, frozenset())
    parts = ["#pragma once"]
    for path in ordered:
        text = files[path].replace("#pragma once\n", "")
        for pattern in (INCLUDE, EMPTY_IF):
            text = re.sub(pattern, "", text, flags=re.MULTILINE)
        text = re.sub(r"\n{3,}", "\n\n", text).strip()
        if not re.fullmatch(r"(//.*\n?)*", text):
            test = _test(reached[path])
            parts.append(f"#if {test}\n{text}\n#endif" if test else text)
    return re.sub(REOPENED, r"\2", "\n\n".join(parts), flags=re.MULTILINE) + "\n"


def _includes(text: str) -> Iterator[tuple[str, Condition]]:
    open_ifs: list[list[str]] = []
    for directive, rest in re.findall(r"^# *(\w+) *(.*?) *(?://.*)?$", text, re.MULTILINE):
        if directive.startswith("if"):
            forms = {"ifdef": f"defined({rest})", "ifndef": f"!defined({rest})"}
            open_ifs.append([forms.get(directive, f"({rest})")])
        elif directive in ("elif", "else"):
            open_ifs[-1][-1:] = [_negation(open_ifs[-1][-1]), *([f"({rest})"] if rest else [])]
        elif directive == "endif":
            open_ifs.pop()
        elif directive == "include" and rest.startswith('"'):
            yield rest.strip('"'), frozenset(term for terms in open_ifs for term in terms)


def _negation(term: str) -> str:
    return f"!{term}".removeprefix("!!")


def _test(conditions: set[Condition]) -> str:
    """True when any of the conditions is. Empty when that is always."""
    alternatives = sorted(" && ".join(sorted(condition)) for condition in conditions)
    single = {term for condition in conditions if len(condition) == 1 for term in condition}
    return "" if single & set(map(_negation, single)) else " || ".join(alternatives)
