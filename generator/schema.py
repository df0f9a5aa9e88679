"""The JSON Schema of a spec, for editors. It checks shapes and offers names; the reader checks the rest."""

import json
from collections.abc import Iterable, Sequence
from typing import get_args

from . import names, parse
from .model import ORDERS, SCOPES, Law, Layout
from .parse_operations import EXAMPLE_KEYS, OPERATION_KEYS
from .parse_types import TYPE_KEYS
from .stock import complex_types, stock_operations, stock_scalars
from .targets import load_targets

Schema = dict[str, object]


def schema_text() -> str:
    identifier: Schema = {
        "type": "string",
        "pattern": f"^{names.IDENTIFIER}$",
        "maxLength": names.MAX_NAME_LENGTH,
    }
    type_name: Schema = {"$ref": "#/definitions/type"}
    value: Schema = {"$ref": "#/definitions/value"}

    def named(schema: Schema) -> Schema:
        return {"type": ["object", "null"], "propertyNames": identifier, "additionalProperties": schema}

    type_ = _object(
        TYPE_KEYS,
        ("Defines a struct: a type for each field, in order, with no padding", named(type_name)),
        ("An existing C++ type to adapt", {"type": "string"}),
        ("The header that declares it", {"type": "string"}),
        ("The stock type that has the same bits", type_name),
    ) | {"oneOf": [{"required": ["fields"]}, {"required": ["cpp", "like"]}]}
    example = _object(
        EXAMPLE_KEYS, ("In memory before", value), ("The operand", value), ("In memory after", value)
    ) | {"required": EXAMPLE_KEYS}
    operation = _object(
        OPERATION_KEYS,
        ("A C++ expression of `old` and `value`", {"type": "string"}),
        ("Associative and commutative operations can be combined", _some(_word(get_args(Law)))),
        ("The operand that changes nothing", value),
        ("Cases for the generated tests", _some(example)),
    ) | {"required": ["result"]}
    product = _object(
        parse.PRODUCT_KEYS,
        ("Stock types, or the spec's own", _some(type_name)),
        ("Stock operations, or the spec's own", _some(_word(op.name for op in stock_operations()))),
        ("Default: all", _some(_word(SCOPES))),
        ("Default: all that are valid", _some(_word(ORDERS))),
    ) | {"required": ["types", "operations"]}
    spec = _object(
        parse.SPEC_KEYS,
        ("The C++ namespace, the include folder and the macro prefix", identifier),
        ("Default: those of the stock spec", _some(_word(load_targets()))),
        ("Each level brings those before it. Default: all but compat", _some(_word(parse.LEVELS))),
        ("With flush, f32 add is the bare instruction. Default: keep", {"enum": parse.SUBNORMALS}),
        ("coarse_grained allows more instructions on AMD GPUs. Default: any", {"enum": parse.AMD_MEMORY}),
        ("Your own types", named(type_)),
        ("Your own operations", named(operation)),
        ("Each entry asks for types x operations x scopes x orders", _some(product)),
    ) | {"required": ["generate"]}
    stock_types: list[Layout] = [*stock_scalars(), *complex_types()]
    definitions = {
        "type": _word(type_.name for type_ in stock_types),
        "value": {"type": ["number", "boolean", "string", "array"], "items": value},
    }
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "atomsmith spec"}
    return json.dumps(header | spec | {"definitions": definitions}, indent=2) + "\n"


def _object(keys: Sequence[str], *properties: tuple[str, Schema]) -> Schema:
    """The keys are the reader's own, so one that is added there must be described here."""
    described = {
        key: {"description": text, **schema} for key, (text, schema) in zip(keys, properties, strict=True)
    }
    return {"type": "object", "properties": described, "additionalProperties": False}


def _word(offered: Iterable[str]) -> Schema:
    """Not an enum: C++ spellings and the spec's own names are right too."""
    return {"type": "string", "examples": list(offered)}


def _some(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}
