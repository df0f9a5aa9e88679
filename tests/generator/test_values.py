"""Numbers and their bits, against Python's own `struct`."""

import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.model import Field, Struct
from generator.stock import find_type, stock_scalars
from generator.values import components, read_number


def stock(name):
    return find_type(name, {scalar.name: scalar for scalar in stock_scalars()})


@pytest.mark.parametrize(
    ("text", "type_name", "bits"),
    [
        ("1e9", "u32", 1_000_000_000),
        ("1e30", "u128", 10**30),
        ("0x10", "i8", 16),
        ("0xFFFF'FFFFu", "u32", 0xFFFFFFFF),
        ("0b101", "u8", 5),
        ("1_000", "i16", 1000),
        ("-128", "i8", 0x80),
        ("-0", "i8", 0),
        ("true", "bool", 1),
        ("-0", "f32", 0x80000000),
        ("-0.0", "f16", 0x8000),
        ("1.5f", "f32", 0x3FC00000),
        ("-inf", "f32", 0xFF800000),
        ("-.INF", "bf16", 0xFF80),
        ("nan", "f64", 0x7FF8 << 48),
        ("257", "bf16", 0x4380),  # a tie, down to the even 256
        ("259", "bf16", 0x4382),  # a tie, up to the even 260
        ("65519", "f16", 0x7BFF),
        ("5e-324", "f64", 1),
    ],
)
def test_bits(text, type_name, bits):
    assert components(read_number(text), stock(type_name)) == (bits,)


@pytest.mark.parametrize(
    ("text", "type_name"),
    [
        ("128", "i8"),
        ("-1", "u64"),
        ("2", "bool"),
        ("0.5", "i32"),
        ("nan", "i32"),
        ("65520", "f16"),
        ("1e999", "f64"),
    ],
)
def test_value_that_does_not_fit(text, type_name):
    with pytest.raises(ValueError, match=r"too large|holds whole numbers"):
        components(read_number(text), stock(type_name))


@pytest.mark.parametrize(
    ("type_name", "code", "limit"), [("f16", "e", 65504), ("f32", "f", 3e38), ("f64", "d", 1e308)]
)
@settings(derandomize=True, database=None, deadline=None)
@given(data=st.data())
def test_rounding_agrees_with_struct(type_name, code, limit, data):
    number = data.draw(st.floats(-limit, limit) | st.floats(-1e-4, 1e-4) | st.floats(-1e-38, 1e-38))
    assert components(number, stock(type_name)) == (int.from_bytes(struct.pack(f">{code}", number), "big"),)


@pytest.mark.parametrize("value", [1, (1, 1), ((1, 1), 1), (1, 1, 1)])
def test_a_struct_takes_one_number_or_fields_or_components(value):
    type_ = Struct("t", (Field("a", stock("i16x2")), Field("b", stock("f32"))), None)
    assert components(value, type_) == (1, 1, 0x3F800000)
