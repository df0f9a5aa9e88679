from pathlib import Path

import pytest
from nvrtc import compile_text
from toolchains import HERE, find, generate

from tests.locations import GENERATED


@pytest.fixture
def toolkit():
    return Path(find("nvcc")).resolve().parents[1]


@pytest.mark.parametrize("options", [["-arch=sm_75"], ["-arch=sm_90", "--device-int128", "-std=c++20"]])
def test_three_levels_need_no_include_path_but_ours(toolkit, options):
    log, ptx = compile_text(
        toolkit,
        (HERE / "tour.hpp").read_text().replace("#pragma once", ""),
        [f"-I{GENERATED / 'include'}", *options],
    )
    assert log == ""
    assert "red.relaxed.gpu.global.add.f32" in ptx


def test_a_single_header_can_be_passed_as_a_string(toolkit, tmp_path):
    generate("generate: {types: f64, operations: add}\n", tmp_path, single_header=True)
    source = """
        #include "atomsmith.hpp"
        extern "C" __global__ void add(double (*sums)[2]) { atomsmith::warp::store_add(sums, sums[1]); }
    """
    headers = {"atomsmith.hpp": (tmp_path / "atomsmith.hpp").read_text()}
    log, ptx = compile_text(toolkit, source, ["-arch=sm_90"], headers)
    assert log == ""
    assert "red.relaxed.gpu.global.add.f64" in ptx


def test_sixteen_bytes_swap_without_a_16_byte_integer(toolkit):
    source = """
        #include <atomsmith/atomic.hpp>
        struct alignas(16) pair { long long first, second; };
        __global__ void step(pair* p) {
          atomsmith::fetch_update(p, [](pair old) { return pair{old.second, 1}; });
        }
    """
    log, ptx = compile_text(toolkit, source, [f"-I{GENERATED / 'include'}", "-arch=sm_90"])
    assert log == ""
    assert "cas.b128" in ptx
