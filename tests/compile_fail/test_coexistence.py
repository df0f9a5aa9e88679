"""The headers share a program with other code, and claim no name outside their own."""

import re
import subprocess

import pytest

LEVELS = "".join(f"#include <atomsmith/{level}.hpp>\n" for level in ("atomic", "warp", "block", "scatter"))


def preprocessed(build, *flags):
    """The lines that come from the library's own files."""
    result = build("c++", "-E", *flags, sources=[LEVELS])
    assert result.returncode == 0, result.stdout
    ours = False
    for line in result.stdout.splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            ours = "/include/atomsmith/" in marker[1]
        elif ours:
            yield line


@pytest.mark.parametrize("compiler", ["c++", "clang++"])
def test_one_include_and_one_add_need_no_cuda(build, tmp_path, compiler):
    """CCCL 968."""
    source = (
        "#include <atomsmith/atomic.hpp>\nint main() { int x = 1; atomsmith::store_add(&x, 2); return x; }"
    )
    result = build(compiler, "-Wall", "-Wextra", "-o", "program", sources=[source])
    assert (result.returncode, result.stdout) == (0, "")
    assert subprocess.run([tmp_path / "program"]).returncode == 3


def test_nothing_is_declared_in_the_global_namespace(build):
    text = " ".join(line for line in preprocessed(build) if not line.startswith("#"))
    text = re.sub(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", "", text)
    outermost, depth = "", 0
    for letter in text:
        depth += (letter == "{") - (letter == "}")
        outermost += letter if depth == 0 else ""
    declarations = {" ".join(part.split()) for part in re.split("[;}]", outermost)} - {""}
    others = {each for each in declarations if not re.fullmatch(r"namespace atomsmith(::\w+)*", each)}
    assert "namespace atomsmith" in declarations
    # The vendor's reserved names are declared, never defined, so that its headers need not be included.
    assert all(re.fullmatch(r"(struct|class) (__\w+|CUstream_st|ihipStream_t)", each) for each in others), (
        others
    )


def test_every_macro_has_the_prefix(build):
    macros = [line.split()[1] for line in preprocessed(build, "-dD") if line.startswith("#define")]
    assert macros
    assert [name for name in macros if not name.startswith("ATOMSMITH_")] == []


def test_two_files_with_their_own_atomic_add_link_as_a_fat_binary(build):
    """CuPy 1071."""
    common = """
        #include <cuda_bf16.h>
        #include <cuda_fp16.h>
        #include <atomsmith/atomic.hpp>
        inline __device__ short2 atomicAdd(short2* p, short2 v) { return atomsmith::fetch_add(p, v); }
        __global__ void NAME(short2* pair, __half* half, __nv_bfloat16* brain, double* wide) {
          atomicAdd(pair, make_short2(1, 2));
          atomicAdd(wide, 1.0);
          atomsmith::store_add(half, half[1]);
          atomsmith::store_add(brain, brain[1]);
        }
    """
    sources = [common.replace("NAME", "first"), common.replace("NAME", "second") + "int main() {}"]
    architectures = [f"-gencode=arch=compute_{sm},code=sm_{sm}" for sm in (75, 120)]
    result = build(
        "nvcc", *architectures, "-rdc=true", "-Xcompiler=-Wall,-Wextra", "-o", "program", sources=sources
    )
    assert (result.returncode, result.stdout) == (0, "")
