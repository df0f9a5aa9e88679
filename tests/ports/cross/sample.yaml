# A type for each way of lowering, since the whole matrix for every toolchain would take an hour.
levels: thread
generate:
  - types: [i8, i16x2, u32, i64, i128, f16, bf16x2, f32, f64, f32x4]
    operations: [load, store, exchange, compare_exchange, add, sub, mul, max, fminimum, and, inc]
