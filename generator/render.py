"""Turns the plan into the text of the library. Templates mirror the output folder."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

import jinja2

from . import __version__, declarations, ptx, report
from .declarations import format_name, qualified_name
from .model import Adapted, Spec, Struct, alignment
from .needs import defined_operations, operations_by_type
from .plan import Family, plan_family, targets_of
from .resources import data_dir
from .targets import load_targets

_LIBRARY = "include/atomsmith"
_TITLES = {"ptx": "NVIDIA GPUs", "hip": "AMD GPUs", "host": "the host"}
_GPU_MACROS = {"ptx": "SM", "hip": "AMD"}
_STRATEGY_FILES = {
    "if_global": "choice",
    "if_shared": "choice",
    "if_remote": "choice",
    "if_result_used": "choice",
    "masked_add": "masked",
    "integer_order_keeping_nan": "integer_order",
}
_ALWAYS_USED = {"split", "unsupported", "slot", "native"}


def _source(name: str, namespace: str) -> str:
    """Renamed before it is rendered, so that the user's own text is left as it is."""
    text = (data_dir("templates") / name).read_text(encoding="utf-8")
    return text.replace("atomsmith", namespace).replace("ATOMSMITH", namespace.upper())


@cache
def _environment(namespace: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: _source(name, namespace)),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render_template(name: str, spec: Spec, /, **context: Any) -> str:
    if not name.endswith(".j2"):
        return _source(name, spec.namespace)
    return _environment(spec.namespace).get_template(name).render(**context)


def _declarations(spec: Spec) -> dict[str, Any]:
    adapted = [type_ for type_ in spec.types if isinstance(type_, Adapted)]
    needed = operations_by_type(spec)
    arithmetic = [operation for operation in spec.operations if not operation.moves_bits]
    listed = {row.operation for row in spec.rows}
    defined = defined_operations(spec)
    return {
        "version": __version__,
        "definitions": declarations.format_definitions(
            [*spec.types, *needed, *(t for entry in spec.products for t in entry.types)]
        ),
        "includes": list(dict.fromkeys(type_.include for type_ in adapted if type_.include)),
        "adapted": [{"name": t.name, "cpp": t.cpp, "size": t.size, "like": t.like.name} for t in adapted],
        "structs": [
            {
                "name": type_.name,
                "size": type_.size,
                "alignment": alignment(type_),
                # Qualified, since a field may have the name of a type.
                "fields": [(qualified_name(f.type, f"::{spec.namespace}"), f.name) for f in type_.fields],
            }
            for type_ in spec.types
            if isinstance(type_, Struct)
        ],
        "operations": [
            declarations.tag(spec, op) for op in spec.operations if op in defined or op.moves_bits
        ],
        "undefined": [op for op in arithmetic if op not in defined],
        "arithmetic": [op for op in arithmetic if op in listed],
        "unlisted": [op for op in arithmetic if op not in listed],
        "expressions": [
            (op.name, declarations.expression(op)) for op in arithmetic if op.is_user_defined and op in listed
        ],
        "products": [
            {
                "formats": [f"formats::{format_name(type_)}" for type_ in entry.types],
                "operations": [f"op::{operation.tag}" for operation in entry.operations],
                "scopes": [f"scope::{scope}" for scope in entry.scopes],
                "orders": [f"order::{order}" for order in entry.orders],
            }
            for entry in spec.products
        ],
    }


def _cells(spec: Spec, name: str, family: Family) -> str:
    return render_template(
        f"{_LIBRARY}/detail/cells.hpp.j2",
        spec,
        title=_TITLES[name],
        tables=[{"format": format_name(table.type), "lines": table.lines} for table in family.tables],
    )


def _is_wanted(path: str, spec: Spec, strategies: Iterable[str]) -> bool:
    """A level's files are <level>.hpp, <level>/ and detail/<level>/."""
    *folders, stem = path.removeprefix("detail/").split(".")[0].split("/")
    if folders == ["strategies"]:
        return stem in strategies
    part = folders[0] if folders else stem
    # A GPU compiler's host pass needs the host's platform, whatever the targets.
    if part in _GPU_MACROS or (part, stem) == ("host", "instructions"):
        return bool(targets_of(spec, part))
    return part in spec.levels if part in ("warp", "block", "scatter", "compat") else stem != "cells"


def _lowering_table(spec: Spec) -> str:
    targets = [load_targets()[name] for name in spec.targets]
    sections: dict[str, list[report.Line]] = {}
    for row in spec.rows:
        sections.setdefault(row.type.name, []).extend(report.lines(spec, row.type, row.operation, targets))
    return render_template("lowering.md.j2", spec, sections=sections.items())


def render_library(spec: Spec) -> dict[str, str]:
    """The headers and lowering.md, by their paths in the output folder."""
    root = data_dir("templates") / _LIBRARY
    families = {name: plan_family(spec, name) for name in _TITLES if targets_of(spec, name)}
    named = {_STRATEGY_FILES.get(name, name) for family in families.values() for name in family.names}
    strategies = sorted(name for name in named if (root / f"detail/strategies/{name}.hpp").exists())
    context = _declarations(spec) | {
        "strategies": strategies,
        "wrappers": [ptx.wrapper(row) for row in families["ptx"].instructions] if "ptx" in families else [],
        "families": [(name, family.listed) for name, family in families.items()],
        "gpus": [(name, macro) for name, macro in _GPU_MACROS.items() if name in families],
    }
    paths = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.hpp*"))
    headers = {
        path.removesuffix(".j2"): render_template(f"{_LIBRARY}/{path}", spec, **context)
        for path in paths
        if _is_wanted(path, spec, {*strategies, *_ALWAYS_USED})
    }
    headers |= {f"detail/{name}/cells.hpp": _cells(spec, name, family) for name, family in families.items()}
    files = {f"include/{spec.namespace}/{path}": text for path, text in headers.items()}
    return files | {"lowering.md": _lowering_table(spec)}
