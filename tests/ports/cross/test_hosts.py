"""A newer Clang, and Arm under emulation, which checks results but may not show weak ordering."""

import subprocess

import pytest
from toolchains import ARM, CLANG, HERE, PROGRAM, TOOLS, WARNINGS, find, generate, installed

STATIC = ["-O1", "-static", "-pthread"]
CPUS = [
    pytest.param(["-march=armv8-a", "-mno-outline-atomics"], "cortex-a53", id="without LSE"),
    pytest.param(["-march=armv8.1-a"], "neoverse-n1", id="with LSE"),
]
MAIN = """
    #include <cstdio>
    #include "tests/harness/script.hpp"
    #include "tests/types.hpp"
    using namespace atomsmith_test;
    TABLES
    void check(const Type& type, const Cells* table) {
      for (const Failures& failures : failures_on_host(type, table))
        for (const std::string& failure : failures) std::puts(failure.c_str());
      std::puts("ok");
    }
    int main() { CHECKS }
"""


@pytest.mark.parametrize("standard", ["c++17", "c++20", "c++23"])
def test_clang_19_draws_no_warning(compile_quietly, standard):
    compile_quietly(CLANG, *WARNINGS, "-fsyntax-only", PROGRAM, standard=standard)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return generate((HERE / "cross/sample.yaml").read_text(), tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="module")
def harness(sample):
    """The generated harness under a main of our own, since there is no Catch2 for Arm to link."""
    types = [path.stem for path in sorted((sample / "tests/cells").iterdir())]
    tables = "".join(f"ATOMSMITH_TEST_TABLE cells_of_{name}[];" for name in types)
    checks = "".join(f"check(type_{name}, cells_of_{name});" for name in types)
    (sample / "main.cpp").write_text(MAIN.replace("TABLES", tables).replace("CHECKS", checks))
    names = ["claims", "contention", "script", "subject", "values", "host"]
    options = ["-std=c++17", "-O1", "-ffp-contract=off", "-ffunction-sections", "-Iinclude"]
    options += ["-isystem", installed(TOOLS / "catch2/include")]
    sources = ["main.cpp", *(f"tests/harness/{name}.cpp" for name in names)]
    subprocess.run([find(ARM), *options, "-c", *sources], cwd=sample, check=True)
    return sorted(sample.glob("*.o"))


@pytest.mark.parametrize(("architecture", "cpu"), CPUS)
def test_the_generated_tests_pass_on_arm(compile_quietly, run, sample, harness, architecture, cpu):
    cells = sorted((sample / "tests/cells").iterdir())
    options = [*architecture, *STATIC, "-DATOMSMITH_TEST_SAMPLE", "-Wl,--gc-sections"]
    compile_quietly(ARM, *options, *cells, *harness, generated=sample)
    assert run("qemu-aarch64", "-cpu", cpu, "a.out") == (0, "ok\n" * len(cells))


@pytest.mark.parametrize(("architecture", "cpu"), CPUS)
def test_every_level_runs_on_arm(compile_quietly, run, architecture, cpu):
    compile_quietly(ARM, *architecture, *STATIC, *WARNINGS, PROGRAM)
    assert run("qemu-aarch64", "-cpu", cpu, "a.out") == (0, "")
