"""Generates a C++/CUDA atomics library, and its tests, from a YAML spec."""

from .resources import data_dir

__version__ = "0.1.0"


def include_dir() -> str:
    """The folder to put on the include path for the stock headers, such as <atomsmith/atomic.hpp>."""
    return str(data_dir("generated") / "include")
