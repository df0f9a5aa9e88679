"""Compiles a text through libnvrtc, which needs no GPU."""

import ctypes
from pathlib import Path

import pytest


def _strings(texts):
    return (ctypes.c_char_p * len(texts))(*(text.encode() for text in texts))


def compile_text(toolkit: Path, source, options, headers=None):
    """The log and the PTX. `headers` maps names to texts."""
    paths = sorted(toolkit.glob("lib*/libnvrtc.so.*")) or pytest.skip(f"no libnvrtc in {toolkit}")
    for builtins in paths[0].parent.glob("libnvrtc-builtins.so.*"):
        ctypes.CDLL(str(builtins))  # NVRTC opens it by name, which fails off the library path
    library, program, headers = ctypes.CDLL(str(paths[0])), ctypes.c_void_p(), headers or {}
    contents, names = _strings(headers.values()), _strings(headers)
    library.nvrtcCreateProgram(
        ctypes.byref(program), source.encode(), b"kernel.cu", len(headers), contents, names
    )
    library.nvrtcCompileProgram(program, len(options), _strings(options))

    def read(what):
        size = ctypes.c_size_t(1)
        getattr(library, f"nvrtcGet{what}Size")(program, ctypes.byref(size))
        text = ctypes.create_string_buffer(size.value + 1)
        getattr(library, f"nvrtcGet{what}")(program, text)
        return text.value.decode()

    result = read("ProgramLog"), read("PTX")
    library.nvrtcDestroyProgram(ctypes.byref(program))
    return result
