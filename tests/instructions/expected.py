"""What some cells must write global memory with. Written by hand from the PTX manual, not from spec/targets/.

Each entry maps a first architecture to the spellings of every atom, red and st in the fetch_ form.
"""

EXPECTED = {
    ("u8", "store"): {75: "st.b8"},
    ("i16", "store"): {75: "st.b16"},
    ("f64", "store"): {75: "st.b64"},
    ("u128", "store"): {75: "st.b128"},
    ("f32", "exchange"): {75: "exch.b32"},
    ("ptr", "exchange"): {75: "exch.b64"},
    ("i128", "exchange"): {75: "", 90: "exch.b128"},
    ("u8", "compare_exchange"): {75: "cas.b32"},
    ("f16", "compare_exchange"): {75: "cas.b16"},
    ("f64", "compare_exchange"): {75: "cas.b64"},
    ("f32x4", "compare_exchange"): {75: "", 90: "cas.b128"},
    ("i32", "add"): {75: "add.u32"},
    ("i32", "sub"): {75: "add.u32"},
    ("i64", "add"): {75: "add.u64"},
    ("ptr", "sub"): {75: "add.u64"},
    ("i32", "min"): {75: "min.s32"},
    ("i32", "max"): {75: "max.s32"},
    ("u32", "min"): {75: "min.u32"},
    ("u32", "max"): {75: "max.u32"},
    ("i64", "min"): {75: "min.s64"},
    ("u64", "max"): {75: "max.u64"},
    ("u32", "inc"): {75: "inc.u32"},
    ("u32", "dec"): {75: "dec.u32"},
    ("u64", "inc"): {75: "cas.b64"},
    ("u32", "and"): {75: "and.b32"},
    ("i64", "or"): {75: "or.b64"},
    ("f32", "xor"): {75: "xor.b32"},
    ("i32", "mul"): {75: "cas.b32"},
    ("bool", "add"): {75: "or.b32"},
    ("u8", "xor"): {75: "xor.b32"},
    ("i16", "and"): {75: "and.b32"},
    ("u16", "add"): {75: "add.u32 cas.b32"},
    ("f64", "add"): {75: "add.f64"},
    ("f32", "add"): {75: "add.f32 or.b32 cas.b32"},
    ("f32", "max"): {75: "max.s32 min.u32 cas.b32"},
    ("f64", "min"): {75: "min.s64 max.u64 cas.b64"},
    ("f16", "add"): {75: "cas.b16"},
    ("f16x2", "add"): {75: "add.noftz.f16x2"},
    ("bf16x2", "add"): {75: "cas.b32", 90: "add.noftz.bf16x2"},
    ("f16x8", "add"): {75: "add.noftz.f16x2", 90: "add.noftz.v4.f16x2"},
    ("f64x3", "add"): {75: "add.f64"},
    ("i32x4", "max"): {75: "max.s32"},
    ("complex_f64", "add"): {75: "add.f64"},
    ("complex_f32", "mul"): {75: "cas.b64"},
    ("f32x4", "add"): {75: "add.f32 or.b32 cas.b32", 90: "add.v4.f32 add.f32 or.b32 cas.b32"},
}


def expected_writes(type_name, operation_name, sm):
    by_architecture = EXPECTED[type_name, operation_name]
    return set(by_architecture[max(first for first in by_architecture if first <= sm)].split())
