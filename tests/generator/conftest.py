import pytest

from generator import cli
from generator.mistakes import SpecError
from generator.parse import load_spec


@pytest.fixture
def write_spec(tmp_path):
    def write(content, name="spec.yaml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def load(write_spec):
    return lambda content: load_spec(write_spec(content))


@pytest.fixture
def mistakes(load):
    """The (line, message) of each mistake in a spec that must have some."""

    def read(content):
        with pytest.raises(SpecError) as error:
            load(content)
        parts = (line.partition("spec.yaml:")[2].partition(": ") for line in str(error.value).splitlines())
        return [(int(number), message) for number, _, message in parts]

    return read


@pytest.fixture
def atomsmith(capsys):
    """Runs the command line in this process, and returns its status, output and errors."""

    def run(*arguments):
        status = cli.run([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def small_spec(write_spec):
    return write_spec(
        "namespace: small\nlevels: thread\n"
        "generate: {types: i32, operations: [add, min, max], scopes: device, orders: relaxed}\n",
        "small.yaml",
    )


@pytest.fixture
def contents():
    """The bytes of each file under a folder, by relative path."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
