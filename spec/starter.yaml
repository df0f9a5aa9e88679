# An atomsmith spec. To turn it into headers and tests:
#   atomsmith generate atomics.yaml -o atomics
# then put atomics/include on the include path, and #include <mine/atomic.hpp>.

namespace: mine                    # also the include folder and the macro prefix
targets: [sm_75, sm_80, sm_86, sm_89, sm_90, sm_100, sm_120, host]
levels: [thread]                   # warp, block and scatter combine updates that share an address

types:
  fragment:                        # defines mine::fragment
    fields: {depth: u32, triangle: u32}
  # vec3:                          # adapts a type that you already have
  #   cpp: glm::vec3
  #   include: glm/vec3.hpp
  #   like: f32x3

operations:
  nearest:                         # gives mine::fetch_nearest, mine::store_nearest and mine::op::nearest
    result: >-                     # C++: what is stored, given the `old` contents and the operand `value`
      value.depth < old.depth || (value.depth == old.depth && value.triangle < old.triangle) ? value : old
    laws: [associative, commutative, idempotent]    # the generated tests try to disprove these
    identity: [0xffffffff, 0xffffffff]              # the operand that changes nothing
    examples:
      - {old: [20, 7], value: [10, 9], result: [10, 9]}

generate:                          # each entry is types x operations x scopes x orders
  - types: [i32, f32]
    operations: [add, min, max]    # every scope and every valid order
  - types: [fragment]
    operations: [nearest]
    scopes: [device]
    orders: [relaxed]
