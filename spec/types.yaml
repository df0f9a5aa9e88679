# The stock scalars, which every spec may name. Vectors (<scalar>x<N>) and complex_f32 and complex_f64
# are made from them. `cpp` is the spelling inside the generated namespace.
types:
  bool: {kind: bool, size: 1, cpp: bool}
  i8: {kind: signed, size: 1, cpp: signed char}
  u8: {kind: unsigned, size: 1, cpp: unsigned char}
  i16: {kind: signed, size: 2, cpp: short}
  u16: {kind: unsigned, size: 2, cpp: unsigned short}
  i32: {kind: signed, size: 4, cpp: int}
  u32: {kind: unsigned, size: 4, cpp: unsigned}
  i64: {kind: signed, size: 8, cpp: long long}
  u64: {kind: unsigned, size: 8, cpp: unsigned long long}
  i128: {kind: signed, size: 16, cpp: int128}
  u128: {kind: unsigned, size: 16, cpp: uint128}
  ptr: {kind: pointer, size: 8, cpp: char*}
  f16: {kind: float, size: 2, cpp: float16}
  bf16: {kind: float, size: 2, cpp: bfloat16}
  f32: {kind: float, size: 4, cpp: float}
  f64: {kind: float, size: 8, cpp: double}
