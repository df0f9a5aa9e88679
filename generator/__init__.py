"""Generates a C++/CUDA atomics library, and its tests, from a YAML spec."""

__version__ = "0.1.0"
