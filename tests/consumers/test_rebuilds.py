"""Generation reruns when one of its inputs changes, and only then; so does the compiler."""

import os
import shutil

import pytest


def steps(project):
    """Builds, and says which of the two steps ran."""
    output = project.build()
    return {step for step in ("Generating mine", "Building CXX") if step in output}


def append(path, text):
    path.write_text(path.read_text() + text)


@pytest.fixture
def variables(atomsmith):
    return {"ROUTE": "add_subdirectory", "ATOMSMITH_SOURCE": atomsmith.source, "OWN_SPEC": "ON"}


@pytest.mark.parametrize(("generator", "program"), [("Ninja", "ninja"), ("Unix Makefiles", "make")])
def test_a_changed_spec(project, variables, generator, program):
    if not shutil.which(program):
        pytest.skip(f"no {program}")
    project.configure(generator, **variables)
    assert steps(project) == {"Generating mine", "Building CXX"}
    assert steps(project) == set()

    append(project.source / "my spec.yaml", "# A comment changes no output.\n")
    assert steps(project) == {"Generating mine"}
    assert steps(project) == set()

    append(project.source / "my spec.yaml", "  - {types: [f32], operations: [max]}\n")
    assert steps(project) == {"Generating mine", "Building CXX"}
    assert steps(project) == set()


def test_a_changed_generator(project, atomsmith, variables):
    project.configure(**variables)
    project.build()

    append(atomsmith.source / "generator/cli.py", "# A comment changes no output.\n")
    assert steps(project) == {"Generating mine"}

    append(next((atomsmith.source / "templates/include").rglob("atomic.hpp*")), "// One more line.\n")
    assert steps(project) == {"Generating mine", "Building CXX"}

    added = atomsmith.source / "generator/added.py"
    added.touch()
    os.utime(added, (1, 1))
    assert steps(project) == {"Generating mine"}
    added.unlink()
    assert steps(project) == {"Generating mine"}

    (atomsmith.source / "notes.txt").touch()
    project.configure(**variables)
    assert steps(project) == set()

    (project.binary / "mine.generated/include/mine/atomic.hpp").unlink()
    assert "Generating mine" in steps(project)
    assert project.run_app() == "2 5\n"


def test_drift_fails_until_generated_is_refreshed(project, atomsmith, installed_catch2):
    # A small spec in place of the stock one leaves generated/ out of date, and keeps this test quick.
    shutil.copy(project.source / "my spec.yaml", atomsmith.source / "spec/default.yaml")
    atomsmith.configure(ATOMSMITH_CUDA="OFF")
    assert "drift (Failed)" in atomsmith.ctest("-R", "drift", succeeds=False)
    atomsmith.build("refresh_generated")
    assert "Passed" in atomsmith.ctest("-R", "drift")
