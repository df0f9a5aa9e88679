# The stock operations, which every spec may name.
#
# One that lists `kinds` works on each component of a vector. Its `result` and `identity` are C++ over
# detail::number (T), whose operators give one result on every target. Float add and mul count as
# associative: the warp, block and scatter levels are allowed to reorder them.
operations:
  load: {}
  store: {}
  exchange: {}
  compare_exchange: {}
  add:
    result: old + value
    kinds: [bool, signed, unsigned, pointer, float, complex]
    laws: [associative, commutative]
    identity: -T::zero()
  sub:
    result: old - value
    kinds: [signed, unsigned, pointer, float, complex]
    inverse_of: add
  mul:
    result: old * value
    kinds: [bool, signed, unsigned, float, complex]
    laws: [associative, commutative]
    identity: T::one()
  div:
    result: old / value
    kinds: [signed, unsigned, float, complex]
  min:
    result: T::least(old, value)
    kinds: [bool, signed, unsigned, pointer, float]
    laws: [associative, commutative, idempotent]
    identity: "T::is_float ? T::outermost_nan(false) : T::highest()"
  max:
    result: T::greatest(old, value)
    kinds: [bool, signed, unsigned, pointer, float]
    laws: [associative, commutative, idempotent]
    identity: "T::is_float ? T::outermost_nan(true) : T::lowest()"
  fminimum:
    result: "old.is_nan() ? old : value.is_nan() ? value : T::least(old, value)"
    kinds: [float]
    laws: [associative, commutative, idempotent]
    identity: T::highest()
  fmaximum:
    result: "old.is_nan() ? old : value.is_nan() ? value : T::greatest(old, value)"
    kinds: [float]
    laws: [associative, commutative, idempotent]
    identity: T::lowest()
  fminimum_num:
    result: T::least(old, value)
    kinds: [float]
    laws: [associative, commutative, idempotent]
    identity: min::identity<T>()
  fmaximum_num:
    result: T::greatest(old, value)
    kinds: [float]
    laws: [associative, commutative, idempotent]
    identity: max::identity<T>()
  and:
    result: old & value
    kinds: [bool, signed, unsigned, float]
    laws: [associative, commutative, idempotent]
    identity: T::all_ones()
  or:
    result: old | value
    kinds: [bool, signed, unsigned, float]
    laws: [associative, commutative, idempotent]
    identity: T::zero()
  xor:
    result: old ^ value
    kinds: [bool, signed, unsigned, float]
    laws: [associative, commutative]
    identity: T::zero()
  inc:
    result: "old < value ? old + T::one() : T::zero()"
    kinds: [unsigned]
  dec:
    result: "old == T::zero() || value < old ? value : old - T::one()"
    kinds: [unsigned]
