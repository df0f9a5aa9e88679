# yaml-language-server: $schema=../../spec/schema.json
namespace: custom
levels: [thread]

types:
  fragment: {fields: {depth: u32, triangle: u32}}
  candidate: {fields: {cost: f32, index: u32}}
  position: {cpp: geometry::point, include: geometry.hpp, like: f32x3}

operations:
  nearest:
    result: >-
      value.depth < old.depth || (value.depth == old.depth && value.triangle < old.triangle) ? value : old
    laws: [associative, commutative, idempotent]
    identity: [0xffffffff, 0xffffffff]
    examples:
      - {old: [20, 7], value: [10, 9], result: [10, 9]}
      - {old: [10, 7], value: [10, 9], result: [10, 7]}

  argmin:  # the lower index wins a tie
    result: >-
      value.cost < old.cost || (value.cost == old.cost && value.index < old.index) ? value : old
    laws: [associative, commutative, idempotent]
    identity: [inf, 0xffffffff]
    examples:
      - {old: [1.5, 4], value: [-2, 9], result: [-2, 9]}
      - {old: [1.5, 4], value: [1.5, 3], result: [1.5, 3]}

  absmax:  # keeps the sign of the winner, and the positive one wins a tie
    result: >-
      (value < 0 ? -value : value) > (old < 0 ? -old : old) || (value == -old && value > 0) ? value : old
    laws: [associative, commutative, idempotent]
    identity: 0
    examples:
      - {old: 2, value: -3, result: -3}
      - {old: -3, value: 3, result: 3}

  add_sat:
    result: "T(old + value) < old ? T(-1) : T(old + value)"
    laws: [associative, commutative]
    identity: 0
    examples:
      - {old: 100, value: 20, result: 120}
      - {old: 65000, value: 1000, result: 65535}

generate:
  - {types: fragment, operations: nearest, scopes: device, orders: relaxed}
  - {types: candidate, operations: argmin, scopes: device, orders: relaxed}
  - {types: f32, operations: absmax, scopes: device, orders: relaxed}
  - {types: u16, operations: add_sat, scopes: device, orders: relaxed}
  - {types: position, operations: [min, max], scopes: device, orders: relaxed}
