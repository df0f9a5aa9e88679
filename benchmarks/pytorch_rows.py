"""Times the extension of examples/pytorch, which must be on PYTHONPATH, beside PyTorch's own calls."""
# mypy: disable-error-code="import-not-found"

import argparse
import json
import re
import sysconfig
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch
from atomsmith_torch import index_reduce_
from pytorch_measure import Call, Problem, measure
from pytorch_patterns import PATTERNS, pattern_index
from torch import Tensor

SLOT_BITS = 20
SCALAR_UPDATES = 2**24
ROW_UPDATES = 2**22
MOST_WORDS = 2**18
DTYPES = {
    "f32": torch.float32,
    "f64": torch.float64,
    "bf16": torch.bfloat16,
    "i16": torch.int16,
    "i32": torch.int32,
}


@dataclass(frozen=True)
class Row:
    group: str
    name: str
    patterns: Sequence[str]
    prepare: Callable[[str], Problem]
    ours: Call
    peers: Mapping[str, Call]


def ours(reduce: str, reproducible: bool = False) -> Call:
    return lambda out, index, values: index_reduce_(out, 0, index, values, reduce, reproducible=reproducible)


def index_add(out: Tensor, index: Tensor, values: Tensor) -> Tensor:
    return out.index_add_(0, index, values)


def scatter_add(out: Tensor, index: Tensor, values: Tensor) -> Tensor:
    return out.scatter_add_(0, index if values.dim() == 1 else index[:, None].expand_as(values), values)


def embedding_backward(out: Tensor, index: Tensor, values: Tensor) -> Tensor:
    return torch.ops.aten.embedding_dense_backward(values, index, len(out), -1, False)


PEERS: dict[str, dict[str, Call]] = {
    "sum": {"index_add_": index_add, "scatter_add_": scatter_add},
    "amax": {
        "index_reduce_": lambda out, index, values: out.index_reduce_(0, index, values, "amax"),
        "scatter_reduce_": lambda out, index, values: out.scatter_reduce_(0, index, values, "amax"),
    },
}


def deterministic(call: Call) -> Call:
    def run(out: Tensor, index: Tensor, values: Tensor) -> Tensor:
        torch.set_deterministic_debug_mode("error")
        result = call(out, index, values)
        torch.set_deterministic_debug_mode("default")
        return result

    return run


def from_zeros(call: Call) -> Call:
    """embedding_dense_backward clears its result, so its rivals pay for that too."""
    return lambda out, index, values: call(out.zero_(), index, values)


def whole_values(dtype: str, reduce: str, shape: tuple[int, ...]) -> Tensor:
    """Odd, and as often negative as positive, which keeps a float's partial sums small and so exact."""
    bound = 2**23 if reduce == "amax" else {"bf16": 2, "i16": 2**15}.get(dtype, 8)
    return torch.randint(-bound, bound, shape, dtype=torch.int32).bitwise_or_(1).to(DTYPES[dtype])


shared_pattern_index = cache(pattern_index)


def patterned(dtype: str, reduce: str, shape: tuple[int, ...], index_type: str, pattern: str) -> Problem:
    index = shared_pattern_index(pattern, shape[0], SLOT_BITS).to(getattr(torch, index_type))
    return Problem(reduce, 2**SLOT_BITS, index, whole_values(dtype, reduce, shape))


def pattern_rows() -> Iterator[Row]:
    scalars = {"add": ("sum", ["f32", "f64", "bf16", "i16"]), "max": ("amax", ["f32", "i32"])}
    for index_type in ("int64", "int32"):
        for operation, (reduce, dtypes) in scalars.items():
            for dtype in dtypes:
                prepare = partial(patterned, dtype, reduce, (SCALAR_UPDATES,), index_type)
                group = f"pytorch/scalars, {index_type} index"
                yield Row(group, f"{dtype} {operation}", PATTERNS, prepare, ours(reduce), PEERS[reduce])

    for dtype in ("f32", "bf16"):
        for width in (3, 64, 128):
            prepare = partial(patterned, dtype, "sum", (ROW_UPDATES, width), "int64")
            name = f"{dtype} add, width {width}"
            yield Row("pytorch/rows", name, PATTERNS, prepare, ours("sum"), {"index_add_": index_add})

    prepare = partial(patterned, "f32", "sum", (SCALAR_UPDATES,), "int64")
    peers = {f"deterministic {name}": deterministic(call) for name, call in PEERS["sum"].items()}
    yield Row("pytorch/reproducible", "f32 add", PATTERNS, prepare, ours("sum", reproducible=True), peers)


def uniform_ids(updates: int, rows: int, on_one_row: int = 0) -> tuple[Tensor, int]:
    ids = torch.randint(rows, (updates,))
    ids[torch.randperm(updates)[:on_one_row]] = 0
    return ids, rows


def word_ids(texts: Sequence[Path]) -> tuple[Tensor, int]:
    text = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in texts)
    vocabulary: dict[str, int] = {}
    ids = [vocabulary.setdefault(word, len(vocabulary)) for word in re.findall(r"\w+", text)[:MOST_WORDS]]
    if not ids:
        raise SystemExit("the text has no words")
    return torch.tensor(ids), len(vocabulary)


def embedding_rows(texts: Sequence[Path]) -> Iterator[Row]:
    shapes: dict[str, tuple[Callable[[], tuple[Tensor, int]], int]] = {
        "words x 512": (partial(word_ids, texts), 512),
        "637K x 64 into 64": (partial(uniform_ids, 636_576, 64), 64),
        "500K x 128 into 100K": (partial(uniform_ids, 500_000, 100_000), 128),
        "500K x 256 into 100K": (partial(uniform_ids, 500_000, 100_000), 256),
        "7.77M x 128 into 1.72M, half on one": (partial(uniform_ids, 7_770_000, 1_720_000, 3_890_000), 128),
        "1M x 10 into 10": (partial(uniform_ids, 1_000_000, 10), 10),
    }

    def prepare(dtype: str, shape: str) -> Problem:
        make_ids, width = shapes[shape]
        ids, rows = make_ids()
        return Problem("sum", rows, ids, whole_values(dtype, "sum", (len(ids), width)))

    peers = {name: from_zeros(call) for name, call in PEERS["sum"].items()}
    peers["embedding_dense_backward"] = embedding_backward
    for dtype in ("f32", "bf16"):
        group = "workloads/embedding backward"
        yield Row(group, dtype, list(shapes), partial(prepare, dtype), from_zeros(ours("sum")), peers)


def run(row: Row) -> dict[str, Any]:
    cells = [measure(pattern, row.prepare(pattern), row.ours, row.peers) for pattern in row.patterns]
    ratios = [f"{c['pattern']} {c['ratio']:.2f}{'' if c['correct'] else ' WRONG'}" for c in cells]
    print(f"{row.group} {row.name}: {' | '.join(ratios)}", flush=True)
    return {"group": row.group, "name": row.name, "measurements": cells}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=re.compile, default="", help="a regular expression for 'GROUP NAME'")
    parser.add_argument("--list", action="store_true", help="name the rows, and run nothing")
    parser.add_argument("--json", type=Path, help="write the results to this file")
    parser.add_argument("--text", type=Path, help="the words to embed; by default, of Python's own library")
    arguments = parser.parse_args()
    if arguments.text and not arguments.text.is_file():
        parser.error(f"{arguments.text} is not a file")
    texts = [arguments.text] if arguments.text else sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    rows = [
        r for r in (*pattern_rows(), *embedding_rows(texts)) if arguments.rows.search(f"{r.group} {r.name}")
    ]
    if not rows:
        parser.error("no row matches --rows; see --list")
    if arguments.list:
        print("\n".join(f"{row.group} {row.name}" for row in rows))
        return
    if not torch.cuda.is_available():
        raise SystemExit("there is no usable GPU")

    torch.set_default_device("cuda")
    torch.manual_seed(1)
    torch.utils.deterministic.fill_uninitialized_memory = False  # a debugging aid that would slow the peer
    warnings.filterwarnings("ignore", r"index_reduce\(\) is in beta")
    facts = {"cuda": torch.version.cuda, "gpu": torch.cuda.get_device_name(), "PyTorch": torch.__version__}
    results = []
    for row in rows:
        results.append(run(row))
        if arguments.json:  # after each row, so that an interrupted run keeps what it has
            arguments.json.write_text(json.dumps({"facts": facts, "rows": results}) + "\n")
    if not all(cell["correct"] for result in results for cell in result["measurements"]):
        raise SystemExit("some results were wrong")


if __name__ == "__main__":
    main()
