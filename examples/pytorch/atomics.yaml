# yaml-language-server: $schema=../../spec/schema.json
namespace: atomics
levels: [scatter]

types:
  c10_half: {cpp: c10::Half, include: c10/util/Half.h, like: f16}
  c10_bfloat16: {cpp: c10::BFloat16, include: c10/util/BFloat16.h, like: bf16}
  c10_complex32: {cpp: c10::complex<c10::Half>, include: c10/util/complex.h, like: f16x2}
  c10_complex64: {cpp: c10::complex<float>, include: c10/util/complex.h, like: complex_f32}
  c10_complex128: {cpp: c10::complex<double>, include: c10/util/complex.h, like: complex_f64}

generate:
  - types: [u8, i8, i16, i32, i64]
    operations: [add, mul, min, max]
    scopes: device
    orders: relaxed
  - types: [c10_half, c10_bfloat16, f32, f64]
    operations: [add, mul, fminimum, fmaximum]  # in PyTorch's amin and amax, a NaN wins
    scopes: device
    orders: relaxed
  - types: [bool, c10_complex32, c10_complex64, c10_complex128]
    operations: add
    scopes: device
    orders: relaxed
