"""What is wrong with a spec, and the phrases that its messages share."""

from collections.abc import Collection
from difflib import get_close_matches

from .model import Location

MAX_MISTAKES = 200
QUOTE_IT = "if this is C++, put it in quotes"


class SpecError(Exception):
    """Its text has a line `FILE:LINE: what is wrong` for each mistake."""


class Mistakes:
    """Collects what is wrong, so that one run reports all of it."""

    def __init__(self) -> None:
        self.found: dict[tuple[Location, str], None] = {}
        self.count = 0  # with repeats, which aliases make

    def add(self, where: Location, message: str) -> None:
        self.found[where, " ".join(message.splitlines())] = None
        self.count += 1
        if self.count >= MAX_MISTAKES:
            raise SpecError(f"{self}\n{where}: stopped after {MAX_MISTAKES} mistakes")

    def fatal(self, where: Location, message: str) -> SpecError:
        self.add(where, message)
        return SpecError(str(self))

    def raise_any(self) -> None:
        if self.found:
            raise SpecError(str(self))

    def __str__(self) -> str:
        in_order = sorted(self.found, key=lambda mistake: mistake[0].line)
        return "\n".join(f"{where}: {message}" for where, message in in_order)


def quoted(text: str) -> str:
    """A user's text, fit for a one-line message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def unknown(what: str, name: str, known: Collection[str]) -> str:
    if name.count("(") != name.count(")") or name.count("<") != name.count(">"):
        return f"unknown {what} {quoted(name)}; YAML cuts at a comma inside [] and {{}}, so {QUOTE_IT}"
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    if nearest := get_close_matches(name[:60].lower(), by_lower_case, n=1):
        return f"unknown {what} {quoted(name)}; did you mean '{by_lower_case[nearest[0]]}'?"
    if "," in name:
        return f"unknown {what} {quoted(name)}; put a list in [brackets]"
    return f"unknown {what} {quoted(name)}; write one of {', '.join(list(known)[:24])}" + ", ..." * (
        len(known) > 24
    )
