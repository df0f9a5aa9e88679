# A user's types and operations. No u32 or f32 is listed, so each level must bring what it needs itself.
namespace: custom
types:
  fragment: {fields: {depth: u32, triangle: u32}}
operations:
  nearest:
    result: >-
      value.depth < old.depth || (value.depth == old.depth && value.triangle < old.triangle) ? value : old
    laws: [associative, commutative, idempotent]
    identity: [0xffffffff, 0xffffffff]
  add_sat:
    result: "T(old + value) < old ? T(-1) : T(old + value)"
    laws: [associative, commutative]
    identity: 0
  # Laws but no identity.
  farthest:
    result: "value.depth > old.depth || (value.depth == old.depth && value.triangle > old.triangle) ? value : old"
    laws: [associative, commutative]
  # No laws, so two operands must never be merged.
  add_square:
    result: "old + value * value"
generate:
  - {types: fragment, operations: [nearest, farthest], scopes: device, orders: relaxed}
  - {types: u16, operations: add_sat, scopes: device, orders: relaxed}
  - {types: u64, operations: add_square, scopes: device, orders: relaxed}
  - {types: bf16, operations: add, scopes: device, orders: relaxed}
