"""PyTorch's in-place scatter and index reductions on CUDA tensors, by atomsmith's scatter."""

from importlib.resources import files
from typing import Literal

import torch
from torch import Tensor

torch.ops.load_library(str(files(__name__) / "_C.abi3.so"))

Reduction = Literal["sum", "prod", "amin", "amax"]


def index_reduce_(
    out: Tensor, dim: int, index: Tensor, source: Tensor, reduce: Reduction, *, reproducible: bool = False
) -> Tensor:
    """As out.index_reduce_(dim, index, source, reduce), and for "sum" as out.index_add_."""
    rows = out.movedim(dim, 0)
    table = rows.contiguous()
    _reduce_rows(table, index, source.movedim(dim, 0), reduce, reproducible)
    if table is not rows:
        rows.copy_(table)
    return out


def scatter_reduce_(
    out: Tensor, dim: int, index: Tensor, src: Tensor, reduce: Reduction, *, reproducible: bool = False
) -> Tensor:
    """As out.scatter_reduce_(dim, index, src, reduce)."""
    if not out.dim() == index.dim() == src.dim() > 0:
        raise ValueError("the output, index and source must have the same number of dimensions, at least one")
    if index.dtype not in (torch.int32, torch.int64):
        raise TypeError(f"the index must be int32 or int64, not {index.dtype}")
    index = index.movedim(dim, 0)
    values = _corner(src.movedim(dim, 0), index.shape)
    rows = _corner(out.movedim(dim, 0), (out.size(dim), *index.shape[1:]))
    table = rows.contiguous()
    _reduce_rows(table.view(-1), element_keys(index, len(table)), values.reshape(-1), reduce, reproducible)
    if table is not rows:
        rows.copy_(table)
    return out


def element_keys(index: Tensor, slots: int) -> Tensor:
    """Where each element goes in a flattened table of `slots` rows. A bad index stays outside the table."""
    if index.dim() == 1:
        return index
    rows = index.flatten(1).long().clamp(-1, slots)
    width = rows.size(1)
    return torch.arange(width, device=index.device).add(rows, alpha=width).flatten()


def _corner(tensor: Tensor, shape: tuple[int, ...]) -> Tensor:
    if any(wanted > size for wanted, size in zip(shape, tensor.shape, strict=True)):
        raise ValueError(
            "the index is larger than the source, or than the output in a dimension other than dim"
        )
    return tensor[tuple(map(slice, shape))]


def _reduce_rows(table: Tensor, index: Tensor, values: Tensor, reduce: Reduction, reproducible: bool) -> None:
    reproducible = reproducible or torch.are_deterministic_algorithms_enabled()
    torch.ops.atomsmith.reduce_rows_(table, index.contiguous(), values.contiguous(), reduce, reproducible)
