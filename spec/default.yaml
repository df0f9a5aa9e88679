# The stock matrix, whose output is generated/. C arrays and std::array follow their element type.
namespace: atomsmith
targets: [sm_75, sm_80, sm_86, sm_89, sm_90, sm_100, sm_120, gfx90a, gfx942, gfx1100, host]
levels: [thread, warp, block, scatter, compat]
generate:
  - types: [
      bool, i8, u8, i16, u16, i32, u32, i64, u64, i128, u128, ptr, f16, bf16, f32, f64,
      complex_f32, complex_f64,
      i8x2, i8x3, i8x4, u8x2, u8x3, u8x4, i16x2, i16x3, i16x4, u16x2, u16x3, u16x4,
      i32x2, i32x3, i32x4, u32x2, u32x3, u32x4, i64x2, i64x3, i64x4, u64x2, u64x3, u64x4,
      f16x2, f16x4, f16x8, bf16x2, bf16x4, bf16x8, f32x2, f32x3, f32x4, f64x2, f64x3, f64x4,
    ]
    operations: [
      load, store, exchange, compare_exchange, add, sub, mul, div, min, max,
      fminimum, fmaximum, fminimum_num, fmaximum_num, and, or, xor, inc, dec,
    ]
