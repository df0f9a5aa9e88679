"""Checks and times calls on tensors side by side, in the way and the JSON format of harness/."""
# mypy: disable-error-code="import-not-found"

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import median
from typing import Any

import torch
from torch import Tensor

# Takes the table, the index and the values, and returns the result.
Call = Callable[[Tensor, Tensor, Tensor], Tensor]

OURS = "atomsmith"
MOST_SAMPLES = 7
BUDGET_SECONDS = 0.015
# A peer that would take longer than this is given fewer updates...
LONGEST_RUN_SECONDS = 0.06
# ...but enough that its fixed costs do not count.
SHORTEST_PARTIAL_RUN_SECONDS = 0.004


@dataclass(frozen=True)
class Problem:
    """Every value is a whole number, so integer arithmetic gives the exact result."""

    reduce: str
    slots: int
    index: Tensor
    values: Tensor

    def table(self) -> Tensor:
        initial = 0 if self.reduce == "sum" else -(2**24)
        return self.values.new_full((self.slots, *self.values.shape[1:]), initial)

    def first(self, updates: int) -> "Problem":
        return replace(self, index=self.index[:updates], values=self.values[:updates])

    def checkable(self) -> "Problem":
        """For bf16, all but some 500 of a slot's values become zero, so that it holds every partial sum."""
        if self.values.dtype != torch.bfloat16:
            return self
        kept = torch.rand(len(self.index)) * torch.bincount(self.index)[self.index] < 500
        return replace(self, values=self.values * kept.view(-1, *[1] * (self.values.dim() - 1)))

    def exact_result(self) -> Tensor:
        table, values = self.table().int(), self.values.int()
        if self.reduce == "sum":
            return table.index_add_(0, self.index, values).to(self.values.dtype)
        return table.scatter_reduce_(0, self.index, values, self.reduce).to(self.values.dtype)


@cache
def _ballast() -> Tensor:
    return torch.ones(2**28)


def time_call(call: Call, problem: Problem) -> float:
    table = problem.table()
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    # Empties the cache, and keeps the GPU busy until the call is queued, so that Python is not timed.
    _ballast().sum()
    start.record()
    call(table, problem.index, problem.values)
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / 1e3


def affordable_updates(call: Call, problem: Problem) -> int:
    for share in (512, 64, 8):
        part = problem.first(max(len(problem.index) // share, 1))
        limit = max(LONGEST_RUN_SECONDS / share, SHORTEST_PARTIAL_RUN_SECONDS)
        # Twice, since a first run may load kernels or allocate.
        if all(time_call(call, part) > limit for _ in range(2)):
            return len(part.index)
    return len(problem.index)


@dataclass
class Contender:
    name: str
    call: Call
    problem: Problem
    correct: bool
    seconds: list[float] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        seconds = sorted(self.seconds)
        quarter = len(seconds) // 4
        return {
            "name": self.name,
            "ours": self.name == OURS,
            "correct": self.correct,
            "rate": len(self.problem.index) / median(seconds) / 1e9,
            "spread": (seconds[-1 - quarter] - seconds[quarter]) / median(seconds),
            "samples": len(seconds),
            "updates": len(self.problem.index),
        }


def checked_contenders(problem: Problem, ours: Call, peers: Mapping[str, Call]) -> list[Contender]:
    checkable = problem.checkable()
    exact_result = cache(lambda updates: checkable.first(updates).exact_result())
    contenders = []
    for name, call in {OURS: ours, **peers}.items():
        updates = len(problem.index) if name == OURS else affordable_updates(call, problem)
        part = checkable.first(updates)
        correct = torch.equal(call(part.table(), part.index, part.values), exact_result(updates))
        label = name if updates == len(problem.index) else f"{name} on fewer updates"
        contenders.append(Contender(label, call, problem.first(updates), correct))
    return contenders


def measure(pattern: str, problem: Problem, ours: Call, peers: Mapping[str, Call]) -> dict[str, Any]:
    contenders = checked_contenders(problem, ours, peers)  # which also warms them up
    for _ in range(MOST_SAMPLES):
        for contender in contenders:
            if sum(contender.seconds) < BUDGET_SECONDS:
                contender.seconds.append(time_call(contender.call, contender.problem))
    summaries = [contender.summary() for contender in contenders]
    best_peer = max(summaries[1:], key=lambda summary: summary["rate"])
    return {
        "pattern": pattern,
        "updates": len(problem.index),
        "slots": problem.slots,
        "ratio": summaries[0]["rate"] / best_peer["rate"],
        "best_peer": best_peer["name"],
        "correct": all(contender.correct for contender in contenders),
        "contenders": summaries,
    }
