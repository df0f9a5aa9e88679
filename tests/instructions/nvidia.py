"""The stock spec, what it claims for an NVIDIA architecture, and the compiler that shows the truth."""

import os
import subprocess
from functools import cache

from generator.lower import lower
from generator.parse import load_spec
from generator.targets import load_targets
from tests.locations import GENERATED

ARCHITECTURES = (75, 80, 90, 100, 120)
EVERYTHING = os.environ.get("ATOMSMITH_CHECK_EVERYTHING") == "1"
SPEC = load_spec(None)


@cache
def lowerings(row, sm):
    """By address space, and by whether the call is other than store_OP."""
    target = load_targets()[f"sm_{sm}"]
    return {
        (space, returns): lower(SPEC, row.type, row.operation, target, space=space, returns=returns)
        for space in target.spaces
        for returns in ((True,) if row.operation.moves_bits else (True, False))
    }


def spellings(instructions):
    return {instruction.spelling for instruction in instructions}


def nvcc(source, sm, output, folder, *flags):
    (folder / "source.cu").write_text(source)
    result = folder / f"source.{output}"
    command = ["nvcc", "-std=c++17", f"-arch=sm_{sm}", f"-{output}", f"-I{GENERATED / 'include'}", *flags]
    subprocess.run(
        [*command, "-D__NV_NO_VECTOR_DEPRECATION_DIAG", folder / "source.cu", "-o", result], check=True
    )
    return result
