"""Compares the extension with PyTorch's own reductions, on the GPU."""

import math

import embedding_backward
import numpy as np
import pytest
import torch
from atomsmith_torch import element_keys, index_reduce_, scatter_reduce_

pytestmark = [
    pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"),
    pytest.mark.filterwarnings(r"ignore:index_reduce\(\) is in beta", "ignore:ComplexHalf support"),
]

GPU = "cuda"
INTEGERS = [torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
FLOATS = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
COMPLEX = [torch.complex32, torch.complex64, torch.complex128]
REDUCTIONS = ["sum", "prod", "amin", "amax"]
CASES = [(dtype, reduce) for dtype in INTEGERS + FLOATS for reduce in REDUCTIONS]
CASES += [(dtype, "sum") for dtype in [torch.bool, *COMPLEX]]
# Updates, and the table's shape. Each leads to a different kernel.
SIZES = {
    "few": (2000, (501,)),
    "dense": (2**15, (501,)),
    "cached": (2**20 + 3, (50_001,)),
    "partitioned": (2**22 + 5, (2**19 + 1,)),
    "narrow rows": (2**19, (20_001, 3)),
    "wide rows": (2**14 + 1, (1001, 64)),
}


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(1)


def integers(low, high, shape, dtype=torch.int64):
    return torch.randint(low, high, shape, device=GPU).to(dtype)


def exact_operands(dtype, reduce, shape):
    """Operands whose result is the same in any order."""
    if dtype == torch.bool:
        return integers(0, 30, shape) == 0
    if dtype.is_complex:
        return torch.view_as_complex(exact_operands(dtype.to_real(), reduce, (*shape, 2)))
    if not dtype.is_floating_point:  # odd factors keep a product from ending at zero
        return (integers(-(2**62), 2**62, shape) | int(reduce == "prod")).to(dtype)
    if reduce in ("sum", "prod"):
        return (2 * integers(0, 2, shape) - 1).to(dtype)
    return torch.randn(shape, device=GPU, dtype=dtype)


def rounded_operands(dtype, reduce, shape):
    if dtype.is_complex:
        return torch.view_as_complex(rounded_operands(dtype.to_real(), reduce, (*shape, 2)))
    normal = torch.randn(shape, device=GPU, dtype=torch.float64)
    return (normal if reduce == "sum" else (normal / 20).exp()).to(dtype)


def problem(operands, dtype, reduce, size):
    updates, shape = SIZES[size]
    index = integers(0, shape[0], (updates,))
    return operands(dtype, reduce, shape), index, operands(dtype, reduce, (updates, *shape[1:]))


def pytorch(out, index, source, reduce, dim=0):
    if reduce == "sum":
        return out.clone().index_add_(dim, index, source)
    return out.clone().index_reduce_(dim, index, source, reduce)


def real(tensor):
    return torch.view_as_real(tensor) if tensor.is_complex() else tensor


def assert_equal(actual, expected):
    torch.testing.assert_close(real(actual), real(expected), rtol=0, atol=0, equal_nan=True)


def precise(tensor):
    """Wider than f64, so that it can judge f64 too."""
    return real(tensor).double().cpu().numpy().astype(np.longdouble).reshape(len(tensor), -1)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("dtype", "reduce"), CASES, ids=str)
def test_index_reduce_equals_pytorch(dtype, reduce, size):
    out, index, source = problem(exact_operands, dtype, reduce, size)
    expected = pytorch(out, index, source, reduce)
    assert_equal(index_reduce_(out.clone(), 0, index, source, reduce), expected)
    assert_equal(index_reduce_(out.clone(), 0, index.int(), source, reduce), expected)


@pytest.mark.parametrize("dim", [0, 1, -1])
@pytest.mark.parametrize(("dtype", "reduce"), [c for c in CASES if c[0] != torch.complex32], ids=str)
def test_scatter_reduce_equals_pytorch(dtype, reduce, dim):
    out, src = exact_operands(dtype, reduce, (9, 10, 11)), exact_operands(dtype, reduce, (40, 40, 40))
    shape = [8, 10, 7]
    shape[dim] = 30
    index = integers(0, out.size(dim), shape)
    expected = (
        out.scatter_add(dim, index, src) if reduce == "sum" else out.scatter_reduce(dim, index, src, reduce)
    )
    assert_equal(scatter_reduce_(out.clone(), dim, index, src, reduce), expected)
    assert_equal(scatter_reduce_(out.clone(), dim, index.int(), src, reduce), expected)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("reduce", REDUCTIONS)
@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_nan_and_infinity_propagate_as_in_pytorch(dtype, reduce, size):
    out, index, source = problem(exact_operands, dtype, reduce, size)
    for special in (math.nan, -math.nan, math.inf, -math.inf):
        for tensor in (out, source):
            tensor.view(-1)[integers(0, tensor.numel(), (out.numel() // 20,))] = special
    expected = pytorch(out, index, source, reduce)
    assert expected.isnan().any()
    assert expected.isfinite().any()
    assert_equal(index_reduce_(out, 0, index, source, reduce), expected)


@pytest.mark.parametrize("size", ["few", "dense", "cached", "wide rows"])
@pytest.mark.parametrize(
    ("dtype", "reduce"), [c for c in CASES if c[0] in FLOATS + COMPLEX and c[1] in ("sum", "prod")], ids=str
)
def test_rounding_is_no_worse_than_pytorch(dtype, reduce, size):
    out, index, source = problem(rounded_operands, dtype, reduce, size)
    reference = precise(out)
    (np.add if reduce == "sum" else np.multiply).at(reference, index.cpu().numpy(), precise(source))
    theirs = np.linalg.norm(precise(pytorch(out, index, source, reduce)) - reference)
    ours = np.linalg.norm(precise(index_reduce_(out, 0, index, source, reduce)) - reference)
    # Two random orders err alike, but not equally.
    assert ours <= 1.25 * theirs + torch.finfo(dtype).eps * np.linalg.norm(reference)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("dtype", FLOATS + COMPLEX, ids=str)
def test_a_reproducible_sum_is_right_in_any_order(dtype, size):
    out, index, source = problem(rounded_operands, dtype, "sum", size)
    order = torch.randperm(len(index), device=GPU)
    shuffled = real(source)[order].view(dtype).view(source.shape)
    first = index_reduce_(out.clone(), 0, index, source, "sum", reproducible=True)
    assert_equal(index_reduce_(out.clone(), 0, index[order], shuffled, "sum", reproducible=True), first)
    reference = pytorch(real(out).double(), index, real(source).double(), "sum")
    torch.testing.assert_close(real(first).double(), reference, rtol=torch.finfo(dtype).eps, atol=1e-12)


@pytest.mark.parametrize("dim", [0, 1, -1])
def test_strided_tensors(dim):
    whole = exact_operands(torch.int16, "sum", (14, 14, 14))
    expected = whole.clone()
    source = exact_operands(torch.int16, "sum", (7, 7, 7)).transpose(0, 2)
    index = integers(0, 7, (14,))[::2]
    expected[::2, 1:8, 7:] = pytorch(whole[::2, 1:8, 7:], index, source, "sum", dim)
    index_reduce_(whole[::2, 1:8, 7:], dim, index, source, "sum")
    assert_equal(whole, expected)


@pytest.mark.parametrize("dtype", [torch.uint8, torch.int16, torch.bfloat16], ids=str)
def test_an_unaligned_slice_leaves_its_neighbours(dtype):
    whole, source = exact_operands(dtype, "sum", (12,)), exact_operands(dtype, "sum", (50,))
    index = integers(0, 10, (50,))
    expected = pytorch(whole, index + 1, source, "sum")
    scatter_reduce_(whole[1:-1], 0, index, source, "sum")
    assert_equal(whole, expected)


@pytest.mark.parametrize(("updates", "width"), [(0, 3), (2, 0)])
def test_empty_input_changes_nothing(updates, width):
    out, source = torch.ones(4, width, device=GPU), torch.ones(updates, width, device=GPU)
    index_reduce_(out, 0, integers(0, 4, (updates,)), source, "sum")
    scatter_reduce_(out, 0, integers(0, 4, (updates, width)), source, "sum")
    assert_equal(out, torch.ones_like(out))


def test_work_is_queued_on_the_current_stream():
    out, index, source = problem(exact_operands, torch.float32, "sum", "partitioned")
    expected = pytorch(out, index, source, "sum")
    late = torch.zeros_like(source)
    index_reduce_(out, 0, index, late, "sum")  # loading a kernel would wait for every stream
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(100_000_000)
        late.copy_(source)
        index_reduce_(out, 0, index, late, "sum")
    torch.cuda.synchronize()
    assert_equal(out, expected)


@pytest.mark.parametrize("reproducible", [False, True])
@pytest.mark.parametrize("size", ["few", "partitioned", "wide rows"])
def test_a_graph_replays_with_new_input(size, reproducible):
    out, index, source = problem(exact_operands, torch.bfloat16, "sum", size)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        index_reduce_(out, 0, index, source, "sum", reproducible=reproducible)
    for _ in range(2):
        index.random_(len(out))
        expected = pytorch(out, index, source, "sum")
        graph.replay()
        assert_equal(out, expected)


def test_scratch_comes_from_pytorch_and_goes_back():
    out, index, source = problem(exact_operands, torch.float32, "sum", "cached")
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    index_reduce_(out, 0, index, source, "sum", reproducible=True)
    assert torch.cuda.max_memory_allocated() > before == torch.cuda.memory_allocated()


def test_a_bad_index_never_becomes_a_good_key():
    keys = element_keys(torch.tensor([[-1, 5, 2**62, -(2**62)]], device=GPU), slots=5)
    assert ((keys < 0) | (keys >= 5 * 4)).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda a: {"index": a["index"].cpu()}, "one device"),
        (lambda a: {"index": a["index"].float()}, "int32 or int64"),
        (lambda a: {"index": a["index"].view(2, 2)}, "one dimension"),
        (lambda a: {"index": a["index"][:3]}, "one row of the output for each index"),
        (lambda a: {"source": a["source"][:, :2]}, "one row of the output for each index"),
        (lambda a: {"source": a["source"].double()}, "the output's dtype"),
        (lambda a: {"source": a["out"]}, "single memory location"),
        (lambda a: {"source": a["source"].requires_grad_()}, "no derivative"),
        (lambda a: {"reduce": "mean"}, "no reduction 'mean'"),
        (lambda a: {"out": a["out"].cfloat(), "source": a["source"].cfloat()}, "no reduction 'prod'"),
        (lambda a: {"reproducible": True}, "cannot be reproducible"),
    ],
)
def test_bad_arguments_are_refused(change, message):
    out, source = torch.ones(4, 3, device=GPU), torch.zeros(4, 3, device=GPU)
    arguments = {"out": out, "dim": 0, "index": integers(0, 4, (4,)), "source": source, "reduce": "prod"}
    with pytest.raises((RuntimeError, TypeError, ValueError), match=message):
        index_reduce_(**arguments | change(arguments))
    assert_equal(out, torch.ones_like(out))


@pytest.mark.parametrize("shape", [(6, 3), (2, 4), (2,)])
def test_an_index_of_the_wrong_shape_is_refused(shape):
    out, src = torch.ones(4, 3, device=GPU), torch.ones(5, 5, device=GPU)
    with pytest.raises(ValueError, match="index"):
        scatter_reduce_(out, 0, integers(0, 4, shape), src, "sum")


def test_autograd_sees_that_the_output_changed():
    saved = torch.ones(4, device=GPU)
    loss = (saved * torch.ones_like(saved, requires_grad=True)).sum()
    index_reduce_(saved, 0, integers(0, 4, (4,)), torch.ones_like(saved), "sum")
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_the_embedding_example(capsys):
    embedding_backward.main()
    assert "agree" in capsys.readouterr().out
