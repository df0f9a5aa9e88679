"""Under ThreadSanitizer, 16-byte atomics stay the hardware's, and the sanitizer still follows them."""

import pytest
from toolchains import ARM, HERE, WARNINGS

SANITIZED = [*WARNINGS, "-O1", "-fsanitize=thread", "-pthread", HERE / "sanitized.cpp"]


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_results_are_right_and_only_true_races_are_reported(compile_quietly, run, compiler):
    compile_quietly(compiler, *SANITIZED)
    for case in ("mixed_widths", "messages"):
        assert run("./a.out", case) == (0, ""), case
    for case in ("plain_read_low", "plain_read_high"):
        assert "ThreadSanitizer: data race" in run("./a.out", case)[1], case


@pytest.mark.parametrize("architecture", ["armv8-a", "armv8.1-a"])
def test_arm_calls_none_of_its_locked_atomics(compile_quietly, tmp_path, architecture):
    compile_quietly(ARM, f"-march={architecture}", *SANITIZED, "-S")
    assembly = (tmp_path / "sanitized.s").read_text()
    assert "ldaxp" in assembly
    assert "__tsan_atomic128" not in assembly
