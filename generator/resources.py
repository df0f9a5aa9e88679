"""Where the files that ship with the generator are."""

from pathlib import Path
from typing import Literal


def data_dir(name: Literal["spec", "templates", "generated"]) -> Path:
    """Inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
