"""Numbers in a spec: how they are written, and their bits in a given type."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from .model import Scalar, Struct, Type, Value, scalars_of

FRACTION_BITS = {"f16": 10, "bf16": 7, "f32": 23, "f64": 52}
LONGEST_NUMBER = 200
WORDS: dict[str, Value] = {"true": True, "false": False, "yes": True, "no": False}


def read_number(text: str) -> Value:
    """A number as YAML or C++ writes it. Raises ValueError, saying what to write instead."""
    word = re.sub(r"(?<=\w)['_](?=\w)", "", text.strip().lower()) if len(text) <= LONGEST_NUMBER else ""
    if word in WORDS:
        return WORDS[word]
    if re.fullmatch(r"[-+]?0[0-9]+[ul]*", word):
        raise ValueError("could be octal or decimal; drop the leading zero")
    if re.fullmatch(r"[-+]?\.?(inf|infinity|nan)", word):
        return float(word.replace(".", ""))
    if match := re.fullmatch(r"([-+]?(0x[0-9a-f]+|0b[01]+|0o[0-7]+|[1-9][0-9]*|(?<!-)0))[ul]{0,3}", word):
        return int(match[1], 0)
    if match := re.fullmatch(r"([-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,4})?)f?", word):
        rounded, exact = float(match[1]), Decimal(match[1])
        if math.isinf(rounded):
            raise ValueError("is too large for any type; write inf for infinity")
        # A double cannot hold 1e30, which an i128 can. Zero stays a float for the sake of its sign.
        return int(exact) if exact and exact == int(exact) else rounded
    raise ValueError("is not a number; write one like 7, 0xff, 1.5e9, -inf, nan or true")


def components(value: Value, type_: Type) -> tuple[int, ...]:
    """The bit pattern of each scalar, in memory order. Raises ValueError if the value does not fit.

    One number fills every component. A list has an item for each component, or for each field of a struct.
    """
    scalars = scalars_of(type_)
    if not isinstance(value, tuple):
        return tuple(_bits(value, scalar) for scalar in scalars)
    parts: tuple[Type, ...] = scalars
    expected = f"{len(scalars)} component{'s' * (len(scalars) > 1)}"
    if isinstance(type_, Struct):
        expected = f"the fields {', '.join(member.name for member in type_.fields)}"
        if len(value) == len(type_.fields):
            parts = tuple(member.type for member in type_.fields)
    if len(value) != len(parts):
        raise ValueError(f"the list has {len(value)} items, and {type_.name} has {expected}")
    return tuple(bits for item, part in zip(value, parts, strict=True) for bits in components(item, part))


def _bits(number: float, scalar: Scalar) -> int:
    if scalar.kind == "float":
        return _float_bits(number, scalar)
    count = 2 if scalar.kind == "bool" else 1 << 8 * scalar.size
    lowest = -count // 2 if scalar.kind == "signed" else 0
    if not lowest <= number < lowest + count or number != int(number):
        raise ValueError(
            f"{scalar.name} holds whole numbers from {lowest} to {lowest + count - 1}, not {number}"
        )
    return int(number) % count


def _float_bits(number: float, scalar: Scalar) -> int:
    """Rounds to nearest even."""
    fraction_bits = FRACTION_BITS[scalar.name]
    sign_bit = 1 << 8 * scalar.size - 1
    infinity = sign_bit - (1 << fraction_bits)
    sign = sign_bit if math.copysign(1, number) < 0 else 0
    if not math.isfinite(number):
        return sign | infinity | math.isnan(number) << fraction_bits - 1
    if number == 0:
        return sign
    lowest_exponent = 1 - (infinity >> fraction_bits + 1)
    exponent = max(math.frexp(number)[1] - 1, lowest_exponent)
    significand = round(abs(Fraction(number)) / Fraction(2) ** (exponent - fraction_bits))
    # The significand's leading one, or a carry out of it, adds to the exponent field.
    magnitude = ((exponent - lowest_exponent) << fraction_bits) + significand
    if magnitude >= infinity:
        raise ValueError(f"{float(number):g} is too large for {scalar.name}; write inf for infinity")
    return sign | magnitude
