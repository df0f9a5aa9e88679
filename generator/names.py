"""The names that C++ users type for stock things, and the names that a spec may not take."""

import re
from collections.abc import Collection
from typing import TypeVar, cast

from .mistakes import quoted, unknown

Word = TypeVar("Word", bound=str)

MAX_NAME_LENGTH = 64
IDENTIFIER = r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*"

_SCALARS = {
    "i8": "int8_t, int8, char, signed char, s8",
    "u8": "uint8_t, uint8, uchar, unsigned char, byte",
    "i16": "int16_t, int16, short, short int, s16",
    "u16": "uint16_t, uint16, ushort, unsigned short, unsigned short int",
    "i32": "int32_t, int32, int, signed, signed int, s32",
    "u32": "uint32_t, uint32, uint, unsigned, unsigned int",
    "i64": "int64_t, int64, long, long int, longlong, long long, long long int, ptrdiff_t, intptr_t, s64",
    "u64": "uint64_t, uint64, ulong, unsigned long, unsigned long int, ulonglong, unsigned long long, "
    "unsigned long long int, size_t, uintptr_t",
    "i128": "__int128, __int128_t, int128_t, int128",
    "u128": "unsigned __int128, __uint128_t, uint128_t, uint128",
    "ptr": "void*, pointer",
    "f16": "half, __half, _Float16, float16_t, float16, fp16",
    "bf16": "__nv_bfloat16, nv_bfloat16, __hip_bfloat16, bfloat16_t, bfloat16",
    "f32": "float, float32_t, float32, fp32",
    "f64": "double, float64_t, float64, fp64",
    "complex_f32": "complex<float>, cuComplex, cuFloatComplex, complex64",
    "complex_f64": "complex<double>, cuDoubleComplex, complex128",
}
TYPE_SPELLINGS = {
    spelling: name for name, spellings in _SCALARS.items() for spelling in spellings.split(", ")
}
_QUALIFIER = r"^((cuda|std|thrust|atomsmith|as)::)+"

KEYWORDS = frozenset(
    """alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval
    constexpr constinit continue contract_assert decltype default delete do double dynamic_cast
    else enum explicit export extern false float for friend goto if inline int long mutable
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
    reinterpret_cast requires return short signed sizeof static static_assert static_cast struct
    switch template this thread_local throw true try typedef typeid typename typeof union unsigned
    using virtual void volatile wchar_t while xor xor_eq""".split()
)
_MACROS = frozenset(
    """assert errno offsetof stdin stdout stderr linux unix NULL EOF NAN INFINITY BUFSIZ TRUE FALSE MIN
    MAX DEBUG NDEBUG EDOM ERANGE EINVAL""".split()
)
# What the headers declare in the namespace, or name from inside it. tests/generator/test_names.py finds gaps.
_LIBRARY = frozenset(
    """array atomic atomic_ref bfloat16 block compare_exchange constant detail device exchange fence
    float16 host int128 load op order scatter_options scope spec_results std store test_reference
    uint128 vector warp""".split()
)
# The same inside an operation's tag, and the name that fetch_update has taken.
_TAG = frozenset(
    """apply array associative commutative detail family has_identity idempotent identity merge op row T
    update""".split()
)
# What the C, C++ and CUDA headers declare globally, of the names that might be picked for a namespace.
_GLOBALS = frozenset(
    """std cuda thrust cub hip nv posix Catch main abs clock dim3 exp gamma index log max min norm random
    select signal sync system time""".split()
)


def stock_type_name(spelling: str) -> str:
    """`std::int32_t` is i32, and `float2` and `float[2]` are f32x2. Any other text is returned as it is."""
    name = re.sub(_QUALIFIER, "", re.sub(r" ?([<>,*\[\]]) ?", r"\1", " ".join(spelling.split())))
    if name in TYPE_SPELLINGS:
        return TYPE_SPELLINGS[name]
    for vector in (r"array<([\w: ]+),(\d+)>", r"([\w ]+)\[(\d+)\]", r"(\w+)x(\d+)"):
        if match := re.fullmatch(vector, name):
            element = re.sub(_QUALIFIER, "", match[1])
            return f"{TYPE_SPELLINGS.get(element, element)}x{match[2]}"
    if (
        name[:-1] in TYPE_SPELLINGS
        and name[-1] in "234"
        and (not name[-2].isdigit() or name.endswith("bfloat162"))
    ):
        return f"{TYPE_SPELLINGS[name[:-1]]}x{name[-1]}"
    return name


def _stock_word(spelling: str) -> str:
    """The spec's word for an operation, scope, order or target: `std::memory_order_relaxed` is relaxed."""
    name = re.sub(_QUALIFIER, "", spelling.strip())
    name = re.sub(r"^(memory_order(_|::)|thread_scope(_|::)|(order|scope|op)::|fetch_|store_)", "", name)
    name = re.sub(r"^bit_(?=(and|or|xor)$)", "", name)
    name = re.sub(r"^(?:sm_?|compute_)?(\d{2,3})[af]?$", r"sm_\1", name)
    if match := re.fullmatch(r"atomic([A-Z][A-Za-z]+)", name):
        name = match[1].lower()
    return {
        "cta": "block",
        "gpu": "device",
        "sys": "system",
        "exch": "exchange",
        "cas": "compare_exchange",
        "compare_exchange_strong": "compare_exchange",
        "compare_exchange_weak": "compare_exchange",
    }.get(name, name)


def find_word(spelling: str, known: Collection[Word], what: str) -> Word:
    """An operation, scope, order or the like, by its name or a C++ spelling. Raises ValueError."""
    for name in (spelling, _stock_word(spelling)):
        if name in known:
            return cast(Word, name)
    raise ValueError(unknown(what, name, known))


def objection(name: str, what: str) -> str | None:
    """Why a namespace, type, operation or field cannot have this name."""
    if len(name) > MAX_NAME_LENGTH:
        reason = f"is over the limit of {MAX_NAME_LENGTH} characters; shorten it"
    elif not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        reason = "is not a C++ identifier; use ASCII letters, digits and _, and start with a letter"
    elif not re.fullmatch(IDENTIFIER, name):
        reason = "would give names that C++ reserves; use _ only between words, one at a time"
    elif name in KEYWORDS:
        reason = "is a C++ keyword; choose another"
    elif name in _MACROS or ("_" in name and name.isupper()):
        reason = "may be a macro; choose another, in lower case"
    elif what == "namespace" and (name in _GLOBALS or name.rstrip("1234") in TYPE_SPELLINGS):
        reason = "is taken by the C++ or CUDA headers; choose another"
    elif what != "field" and name in (_TAG if what == "operation" else _LIBRARY):
        reason = "is one that the library uses; choose another"
    elif what != "field" and name.startswith(("fetch_", "store_")):
        reason = "would clash with the functions made from operations; drop its fetch_ or store_"
    else:
        return None
    return f"the {what} name {quoted(name)} {reason}"
