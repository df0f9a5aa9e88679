"""An embedding whose gradient is one scatter of rows. Run it to compare that with PyTorch's own."""

from typing import Any

import torch
from atomsmith_torch import index_reduce_
from torch import Tensor


class Embedding(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, ids: Tensor, weight: Tensor) -> Tensor:
        context.save_for_backward(ids)
        context.weight_shape = weight.shape
        return torch.nn.functional.embedding(ids, weight)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[None, Tensor]:
        (ids,) = context.saved_tensors
        rows = gradient.reshape(ids.numel(), context.weight_shape[1])
        return None, index_reduce_(gradient.new_zeros(context.weight_shape), 0, ids.flatten(), rows, "sum")


def main() -> None:
    weight = torch.randn(50_000, 256, device="cuda", requires_grad=True)
    ids = (len(weight) ** torch.rand(16, 2048, device="cuda")).long() - 1  # a few words are most of a text
    gradient = torch.randn(*ids.shape, weight.size(1), device="cuda")
    (ours,) = torch.autograd.grad(Embedding.apply(ids, weight), weight, gradient)
    (theirs,) = torch.autograd.grad(torch.nn.functional.embedding(ids, weight), weight, gradient)
    torch.testing.assert_close(ours, theirs, rtol=1e-4, atol=1e-3)
    print("the gradients agree")


if __name__ == "__main__":
    main()
