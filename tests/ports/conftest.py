import subprocess

import pytest
from toolchains import find

from tests.locations import GENERATED

# These need other compilers and some minutes: `./dev ports` installs them, and names the folder.
collect_ignore = ["cross"]


@pytest.fixture
def run(tmp_path):
    """Runs a program in a scratch folder, and gives its exit status and output. Skips if it is missing."""

    def run(program, *arguments):
        command = [find(program), *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        return done.returncode, done.stdout

    return run


@pytest.fixture
def compile_quietly(run):
    """Compiles against the stock headers. A warning is a failure."""

    def compile_quietly(compiler, *arguments, generated=GENERATED, standard="c++17"):
        status, output = run(compiler, f"-std={standard}", f"-I{generated / 'include'}", *arguments)
        assert status == 0 and not output, output

    return compile_quietly
