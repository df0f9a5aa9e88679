"""The command line. Exit status 0 is success, 1 is a difference found by `check`, and 2 is any mistake."""

import argparse
import json
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from . import __version__, output, report
from .bundle import bundle
from .mistakes import SpecError
from .model import ORDERS, SCOPES, has_meaning
from .names import find_word
from .parse import load_spec
from .resources import data_dir
from .schema import schema_text
from .stock import find_type
from .targets import load_targets
from .validate import valid_orders, why_meaningless


class UsageError(Exception):
    """An argument is wrong."""


def generate(args: argparse.Namespace) -> int:
    files = bundle(load_spec(args.spec), args.spec, single_header=args.single_header)
    if args.list_outputs:
        print(*files, sep="\n")
        return 0
    if args.output is None:
        raise UsageError("say where to write, with -o DIR")
    written, removed = output.write(files, args.output)
    for path in removed:
        print(f"removed stale {args.output / path}")
    print(f"{args.output}: {len(written)} written, {len(files) - len(written)} unchanged")
    return 0


def check(args: argparse.Namespace) -> int:
    files = bundle(load_spec(args.spec), args.spec, single_header=args.single_header)
    differences = list(output.differences(files, args.output))
    sys.stdout.writelines(differences)
    verdict = "out of date; run `generate` with the same arguments" if differences else "up to date"
    print(f"{args.output} is {verdict}")
    return 1 if differences else 0


def explain(args: argparse.Namespace) -> int:
    spec = load_spec(args.spec)
    operations = {operation.name: operation for operation in spec.operations}
    try:
        type_ = find_type(args.type, {type_.name: type_ for type_ in spec.types})
        operation = operations[find_word(args.operation, operations, "operation")]
        scope = find_word(args.scope, SCOPES, "scope")
        order = find_word(args.order, ORDERS, "order")
        target = args.target and find_word(args.target, load_targets(), "target")
    except ValueError as error:
        raise UsageError(error) from None
    if not has_meaning(type_, operation):
        raise UsageError(why_meaningless(type_, operation))
    if order not in operation.orders:
        raise UsageError(valid_orders(operation))
    print(report.explain(spec, type_, operation, scope, order, target or None).rstrip())
    return 0


def matrix(args: argparse.Namespace) -> int:
    cells = report.matrix(load_spec(args.spec))
    if args.json:
        sys.stdout.writelines(
            f"{',' if index else '['}\n{json.dumps(cell)}" for index, cell in enumerate(cells)
        )
        print("\n]")
    else:
        line = "{type:12} {operation:16} {scope:7} {order:7} {target:7} {lowering}\n"
        sys.stdout.writelines(line.format_map(cell) for cell in cells)
    return 0


def init(args: argparse.Namespace) -> int:
    starter = (data_dir("spec") / "starter.yaml").read_bytes()
    try:
        with args.file.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        raise UsageError(f"{args.file} already exists; name another file") from None
    print(f"wrote {args.file}; edit it, then pass it to `generate`")
    return 0


def schema(args: argparse.Namespace) -> int:
    sys.stdout.write(schema_text())
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="atomsmith", description="Generates a C++/CUDA atomics library, and its tests, from a YAML spec."
    )
    parser.add_argument("--version", action="version", version=f"atomsmith {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")
    commands = {}
    for run, summary in (
        (generate, "write the headers, their tests and lowering.md"),
        (check, "exit 1, with a diff, when a folder has changed, missing or stale files"),
        (explain, "show the lowering of one cell, its instructions, its atomicity, and why"),
        (matrix, "list every cell and its lowering on each target"),
        (init, "write a commented starter spec"),
        (schema, "print the JSON Schema of a spec, for editors"),
    ):
        commands[run] = subparsers.add_parser(run.__name__, help=summary, description=summary)
        commands[run].set_defaults(run=run)

    spec_help = "default: the stock spec"
    for run in (generate, check, matrix):
        commands[run].add_argument("spec", nargs="?", type=Path, metavar="SPEC", help=spec_help)
    for run in (generate, check):
        add = commands[run].add_argument
        add("-o", "--output", type=Path, required=run is check, metavar="DIR", help="the output folder")
        add("--single-header", action="store_true", help="DIR/<namespace>.hpp alone")
    commands[generate].add_argument(
        "--list-outputs", action="store_true", help="print paths in DIR; write nothing"
    )
    commands[matrix].add_argument("--json", action="store_true", help="as a JSON list")
    commands[init].add_argument(
        "file", nargs="?", type=Path, default="atomics.yaml", metavar="FILE", help="default: %(default)s"
    )
    add = commands[explain].add_argument
    add("type", metavar="TYPE", help="such as f32, float2, or one of the spec's own")
    add("operation", metavar="OP", help="such as add")
    add("--scope", default="device", help="default: %(default)s")
    add("--order", default="relaxed", help="default: %(default)s")
    add("--target", help="default: all of the spec's targets")
    add("--spec", type=Path, help=spec_help)
    return parser


def run(arguments: Sequence[str]) -> int:
    args = _parser().parse_args(arguments)
    try:
        status: int = args.run(args)
        return status
    except (SpecError, output.OutputError) as error:
        print(error, file=sys.stderr)
    except (UsageError, OSError) as error:
        print(f"atomsmith: {error}", file=sys.stderr)
    return 2


def main() -> int:
    if hasattr(signal, "SIGPIPE"):  # Windows has none
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # for `matrix | head`
    for number in (signal.SIGINT, signal.SIGTERM):  # exiting by an exception clears up a half-done write
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    return run(sys.argv[1:])
