"""HIP is compiled and linked for each AMD target. Only the host half runs."""

import pytest
from toolchains import (
    AMD_TARGETS,
    CLANG,
    HERE,
    PROGRAM,
    ROOT,
    TOOLS,
    WARNINGS,
    find,
    hip_options,
    installed,
)

from tests.locations import GENERATED

EVERY_TARGET = f"--offload-arch={','.join(AMD_TARGETS)}"


def test_every_level_builds_for_every_target(compile_quietly, run):
    compile_quietly(CLANG, "-xhip", "-O2", *hip_options(), *WARNINGS, EVERY_TARGET, PROGRAM, "-lamdhip64")
    assert run("./a.out") == (0, "")


def test_three_levels_build_unoptimised_and_without_hip_headers(compile_quietly, tmp_path):
    (tmp_path / "tour.cpp").write_text(f'#include "{HERE / "tour.hpp"}"')
    macros = [f"-D__{name}__=__attribute__(({name}))" for name in ("global", "shared")]
    bare = ["-nogpuinc", "-nogpulib", "--cuda-device-only", "-Wno-macro-redefined"]
    compile_quietly(CLANG, "-xhip", *bare, *macros, "--offload-arch=gfx90a", "-S", "tour.cpp")


@pytest.mark.parametrize(
    ("project", "programs", "targets"),
    [
        pytest.param(HERE / "cross", ["sample_device"], AMD_TARGETS, id="generated"),
        pytest.param(ROOT, ["hip_warp", "hip_block", "hip_histogram"], ["gfx90a"], id="upper levels"),
    ],
)
def test_the_device_tests_build(run, project, programs, targets):
    settings = {
        "CMAKE_CXX_COMPILER": find(CLANG),
        "CMAKE_PREFIX_PATH": installed(TOOLS / "catch2"),
        "ATOMSMITH_HIP_ARCHITECTURES": ";".join(targets),
        "ATOMSMITH_CUDA": "OFF",
        "ATOMSMITH_HIP_OPTIONS": ";".join(hip_options()),
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    for step in (
        ["-GNinja", "--no-warn-unused-cli", project, *definitions],
        ["--build", ".", "--target", *programs],
    ):
        status, output = run("cmake", *step)
        assert status == 0 and "warning:" not in output, output


@pytest.mark.parametrize(
    ("option", "statement", "message"),
    [
        ("--offload-arch=gfx942", "atomsmith::fetch_add((__int128*)p, 1)", "error_a_16_byte_atomic"),
        ("--offload-arch=gfx906", "atomsmith::fetch_add(p, 1)", "this_target_is_not_in_the_spec"),
        ("--offload-arch=gfx1100 -mwavefrontsize64", "", "build without -mwavefrontsize64"),
    ],
)
def test_what_a_target_cannot_do_is_refused(run, tmp_path, option, statement, message):
    source = f"#include <atomsmith/atomic.hpp>\n__global__ void kernel(int* p) {{ {statement}; }}"
    (tmp_path / "kernel.hip").write_text(source)
    options = [*hip_options(), *option.split(), "--cuda-device-only", f"-I{GENERATED / 'include'}"]
    status, output = run(CLANG, "-std=c++17", "-O2", *options, "-c", "kernel.hip")
    assert status != 0 and message in output
