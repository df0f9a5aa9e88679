"""Runs one part of the real test suite on a copy of the project."""

import os
import re
import runpy
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).parents[2]
CATCH2 = Path(os.environ.get("CATCH2_PREFIX") or ROOT / ".tools/catch2")
CXX = os.environ.get("CXX") or "c++"
CATCH2_LIBRARIES = [f"-L{CATCH2 / 'lib'}", f"-L{CATCH2 / 'lib64'}", "-lCatch2Main", "-lCatch2", "-lpthread"]
SECONDS_FOR_A_STEP = 300


class NoVerdictError(Exception):
    """The tests did not get as far as judging: a fault that does not compile proves nothing."""


def run(command: list[str | Path], tree: Path, **variables: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            cwd=tree,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=SECONDS_FOR_A_STEP,
        )
    except subprocess.TimeoutExpired as error:
        raise NoVerdictError(error) from None


def prepare(command: list[str | Path], tree: Path) -> None:
    result = run(command, tree)
    if result.returncode != 0:
        raise NoVerdictError(result.stdout)


def generate(tree: Path, rows: list[tuple[str, str]] | None = None) -> None:
    """Writes generated/ in the copy. With rows, its stock spec is first cut down to them."""
    if rows:
        entries = "".join(f"  - {{types: [{type_}], operations: [{name}]}}\n" for type_, name in rows)
        head = "namespace: atomsmith\ntargets: [sm_80, sm_90, host]\nlevels: [thread]\ngenerate:\n"
        (tree / "spec/default.yaml").write_text(head + entries)
    prepare([sys.executable, "-B", "-m", "generator", "generate", "-o", "generated"], tree)


def catch2_passes(tree: Path, compiler: str, *arguments: str | Path) -> bool:
    includes = ["-Igenerated/include", f"-I{ROOT / 'tests/support'}", f"-I{CATCH2 / 'include'}"]
    prepare([compiler, "-std=c++17", "-w", *includes, *arguments, *CATCH2_LIBRARIES, "-o", "program"], tree)
    result = run([tree / "program", "--abort"], tree, TSAN_OPTIONS="halt_on_error=1")
    if result.returncode != 0 and not re.search("FAILED|ThreadSanitizer: data race", result.stdout):
        raise NoVerdictError(result.stdout)
    return result.returncode == 0


def pytest_passes(tree: Path, folder: str, cases: str, **variables: str) -> bool:
    command: list[str | Path] = [sys.executable, "-B", "-m", "pytest", "-qx", folder, "-k", cases]
    result = run(command, tree, ATOMSMITH_GENERATED=str(tree / "generated"), **variables)
    summary = re.search(r"^\d+ (failed|passed)(, \d+ (passed|deselected))* in ", result.stdout, re.M)
    if not summary:
        raise NoVerdictError(result.stdout)
    return summary[1] == "passed"


_harness_lock = threading.Lock()


def harness_objects(tree: Path) -> list[Path]:
    """The matrix's harness holds no code of the library, so all copies share one build of it."""
    folder = tree.parent / "harness"
    with _harness_lock:
        if not folder.exists():
            folder.mkdir()
            sources = (ROOT / "templates/tests/harness").glob("*.cpp")
            prepare(
                [CXX, "-std=c++17", "-ffp-contract=off", f"-I{CATCH2 / 'include'}", "-c", *sources], folder
            )
    return list(folder.glob("*.o"))


def matrix(tree: Path, type_: str, operation: str) -> bool:
    generate(tree, [(type_, operation)])
    sources = ["generated/tests/host_cases.cpp", f"generated/tests/cells/{type_}.cpp"]
    return catch2_passes(tree, CXX, *sources, *harness_objects(tree))


def ptx(tree: Path, type_: str, operation: str) -> bool:
    generate(tree, [(type_, operation)])
    cases = "test_ptx and sm_90 and not hand_written"
    return pytest_passes(tree, "tests/instructions", cases, ATOMSMITH_CHECK_EVERYTHING="1")


def sass(tree: Path, type_: str, operation: str) -> bool:
    generate(tree, [(type_, operation)])
    return pytest_passes(tree, "tests/instructions", "sm_90 and admit_a_loop")


def table(tree: Path, architecture: str) -> bool:
    generate(tree, list(runpy.run_path(str(tree / "tests/instructions/expected.py"))["EXPECTED"]))
    return pytest_passes(tree, "tests/instructions", f"sm_{architecture} and hand_written")


def refusal(tree: Path, word: str) -> bool:
    generate(tree)
    return pytest_passes(tree, "tests/compile_fail", f"{word} and not nvcc")


def host(tree: Path, file: str, *flags: str) -> bool:
    generate(tree)
    return catch2_passes(tree, CXX, *flags, ROOT / "tests/thread" / file)


def tsan(tree: Path, file: str) -> bool:
    return host(tree, file, "-fsanitize=thread")


def gpu(tree: Path, file: str) -> bool:
    generate(tree)
    return catch2_passes(
        tree, "nvcc", "-arch=native", "--extended-lambda", "-x", "cu", ROOT / "tests/thread" / file
    )


def passes(test: str, tree: Path) -> bool:
    kind, *arguments = test.split()
    kinds = {each.__name__: each for each in (matrix, ptx, sass, table, refusal, host, tsan, gpu)}
    return kinds[kind](tree, *arguments)
