"""The seven index patterns of harness/patterns.hpp, as tensors."""
# mypy: disable-error-code="import-not-found"

import torch
from torch import Tensor

PATTERNS = ("one", "hot256", "zipf", "runs16", "mesh", "uniform", "linear")
LOW_32_BITS = 0xFFFFFFFF


def scramble(x: Tensor) -> Tensor:
    x = x * 0x9E3779B1 & LOW_32_BITS
    return (x ^ x >> 15) * 0x85EBCA6B & LOW_32_BITS


def pattern_index(pattern: str, updates: int, slot_bits: int) -> Tensor:
    i = torch.arange(updates)
    random = scramble(scramble(i ^ LOW_32_BITS))
    match pattern:
        case "one":
            unwrapped = torch.zeros_like(i)
        case "hot256":
            unwrapped = random >> 24
        case "zipf":
            octave = random * slot_bits >> 32
            rank = (scramble(random) | 1 << 31) >> (31 - octave)
            unwrapped = scramble(rank) >> (32 - slot_bits)
        case "runs16":
            unwrapped = i // 16
        case "mesh":
            unwrapped = i // 6 + (random >> 19 & 1) * (random >> 20)
        case "uniform":
            unwrapped = random >> (32 - slot_bits)
        case "linear":
            unwrapped = i
        case _:
            raise ValueError(f"no pattern is named {pattern}")
    return unwrapped % 2**slot_bits
