# Single faults, by file. `find` must occur exactly once, whitespace aside, and becomes `put`.
#
# `test` is the part of the suite that must notice (see witnesses.py):
#   matrix TYPE OPERATION   the generated tests of that row, on the host
#   ptx TYPE OPERATION      tests/instructions, on the PTX of that row for sm_90; sass, on its SASS
#   table ARCHITECTURE      tests/instructions, on the hand-written table
#   refusal WORD            the cases of tests/compile_fail that have the word
#   host FILE, tsan FILE    a file of tests/thread, plain or under ThreadSanitizer
#   gpu FILE                a file of tests/thread, on the GPU. No such fault may make a loop endless

spec/targets/nvidia.yaml:
  signed min serves unsigned too: {find: "operation: min, types: [i32]", put: "operation: min, types: [i32, u32]", test: table 90}
  a 32-bit inc serves 64 bits: {find: "operation: inc, types: [u32]", put: "operation: inc, types: [u32, u64]", test: table 90}
  bf16x2 add comes too early: {find: "types: [bf16x2], from: 90, spaces: [global, shared]", put: "types: [bf16x2], spaces: [global, shared]", test: table 80}
  f32 add is said not to flush: {find: "loops_in: [shared], flushes_in: [global]", put: "loops_in: [shared]", test: table 90}
  a hidden loop is called native: {find: "types: [f64], spaces: [global, shared], loops_in: [shared]", put: "types: [f64], spaces: [global, shared]", test: sass f64 add}

spec/targets/host.yaml:
  xor is or: {find: "cpp: xor_word<4>", put: "cpp: or_word<4>", test: matrix u32 xor}

spec/operations.yaml:
  operands of div are swapped: {find: "result: old / value", put: "result: value / old", test: matrix i8 div}
  inc wraps one late: {find: "old < value ? old + T::one()", put: "!(value < old) ? old + T::one()", test: matrix u32 inc}
  fmaximum ignores a NaN operand: {find: "value.is_nan() ? value : T::greatest", put: "T::greatest", test: matrix f32 fmaximum}

generator/lower.py:
  add on bool is xor: {find: '{"add": "or"', put: '{"add": "xor"', test: matrix bool add}
  a masked and clears its neighbours: {find: '"fill::ones" if', put: '"fill::zeros" if', test: gpu spaces_integer.cu}
  negative floats take the wrong instruction: {find: 'find(backward,', put: 'find(forward,', test: gpu known_faults.cpp}

generator/ptx.py:
  a store_ form waits for a result: {find: '"atom": "if constexpr (Returns) "', put: '"atom": "if constexpr (true) "', test: ptx u32 add}

templates/include/atomsmith/classes.hpp.j2:
  the operator |= is xor: {find: '("|", "bit_or")', put: '("|", "bit_xor")', test: host classes.cpp}

templates/include/atomsmith/order.hpp:
  a wide write keeps block scope: {find: "S < scope::device ? scope::device : S", put: S, test: ptx u8 xor}
  a release load is allowed: {find: "O != order::release && O != order::acq_rel", put: "O != order::acq_rel", test: refusal release}

templates/include/atomsmith/scalars.hpp:
  ties round away from even: {find: "((magnitude >> dropped) & 1)", put: "1", test: matrix bf16 add}

templates/include/atomsmith/thread.hpp:
  the bound is one too far: {find: "at >= static_cast", put: "at > static_cast", test: host stops.cpp}

templates/include/atomsmith/detail/call.hpp:
  a release may skip its write: {find: "!Returns && O == order::relaxed", put: "!Returns", test: tsan litmus.cpp}

templates/include/atomsmith/detail/checks.hpp:
  padding is compared: {find: "return is_free_of_padding<T>();", put: "return true;", test: refusal padding}

templates/include/atomsmith/detail/describe.hpp:
  every integer is unsigned: {find: "(T(-1) < T(1))", put: "false", test: host functions.cpp}

templates/include/atomsmith/detail/dispatch.hpp:
  misalignment is not noticed: {find: "bits_of(address) % Bytes != 0", put: "false", test: host stops.cpp}
  a local object keeps its old value: {find: "next = Math::apply(old, value);", put: "next = old;", test: gpu spaces_integer.cu}

templates/include/atomsmith/detail/members.hpp:
  a run-time release is relaxed: {find: "run<order::release>", put: "run<order::relaxed>", test: tsan litmus.cpp}

templates/include/atomsmith/detail/number.hpp:
  a quotient loses its sign: {find: "? quotient : -quotient", put: "? quotient : quotient", test: matrix i8 div}
  a narrow sign is not extended: {find: "(is_float || is_signed) && (raw & sign_bit)", put: "(is_float || is_signed) && (raw & 0x80000000)", test: matrix i8 div}
  infinity counts as NaN: {find: "magnitude() > infinity_bits", put: "magnitude() >= infinity_bits", test: matrix f32 fmaximum}
  a complex product adds: {find: "product(re, other.re) - product", put: "product(re, other.re) + product", test: matrix complex_f32 mul}

templates/include/atomsmith/detail/operands.hpp:
  a pointer steps by bytes: {find: "* step_of(remove_cv<T>{})", put: "", test: host classes.cpp}

templates/include/atomsmith/detail/paired.hpp:
  a paired neighbour loses its sign: {find: "0x8000", put: "0", test: gpu functions.cpp}

templates/include/atomsmith/detail/peers.hpp:
  a merge of lanes crosses its run: {find: "reaching &= reaching << distance;", put: "", test: gpu races.cpp}

templates/include/atomsmith/detail/transpose.hpp:
  old values go to the wrong lanes: {find: "collect(const hand& held) { return deal(held); }", put: "collect(const hand& held) { return held; }", test: gpu spaces_float.cu}

templates/include/atomsmith/detail/typed.hpp:
  compare_exchange swaps its operands: {find: "compare_and_swap<S, O>(address, expected, desired)", put: "compare_and_swap<S, O>(address, desired, expected)", test: matrix u32 compare_exchange}

templates/include/atomsmith/detail/host/gnu.hpp:
  the host drops acquire: {find: "O == order::relaxed ?", put: "O <= order::acquire ?", test: tsan litmus.cpp}

templates/include/atomsmith/detail/ptx/platform.hpp:
  device scope is block scope: {find: 'head ".gpu"', put: 'head ".cta"', test: ptx u32 add}
  system scope is device scope: {find: 'head ".sys"', put: 'head ".gpu"', test: ptx u32 add}
  seq_cst has no fence: {find: "if constexpr (O == order::seq_cst) hardware_fence<S, O>();", put: "", test: ptx u32 add}
  seq_cst has a weak fence: {find: '"fence.sc"', put: '"fence.acq_rel"', test: ptx u32 add}

templates/include/atomsmith/detail/ptx/qualifiers.hpp:
  acquire is dropped: {find: 'head ".acquire"', put: 'head ".relaxed"', test: ptx u32 add}
  acq_rel only releases: {find: 'head ".acq_rel"', put: 'head ".release"', test: ptx u32 add}

templates/include/atomsmith/detail/strategies/carry_add.hpp:
  the carry is lost: {find: "< low ? 1 : 0", put: "< low ? 0 : 0", test: gpu known_faults.cpp}

templates/include/atomsmith/detail/strategies/cas_loop.hpp:
  the loop drops its order: {find: "swap<S, Call::in_order>", put: "swap<S, order::relaxed>", test: ptx u32 mul}
  combined lanes drop their order: {find: "delegated_order<Call::in_order>", put: "order::relaxed", test: ptx u32 mul}
  the loop never retries: {find: "if (seen == before) return old;", put: "return old;", test: host functions.cpp}
  combined lanes get the new value: {find: "old = before;", put: "old = place::extract(after, at);", test: gpu spaces_integer.cu}
  combined lanes share one position: {find: "place::pack(at, value)", put: "place::pack(0, value)", test: gpu spaces_integer.cu}
  a neighbour fails a compare_exchange: {find: "|| !same_bits(found, expected)) return found;", put: "|| true) return found;", test: gpu races.cpp}

templates/include/atomsmith/detail/strategies/guarded_add.hpp:
  the guard lets tiny operands flush: {find: "0x1p-101F", put: "0x1p-126F", test: gpu known_faults.cpp}

templates/include/atomsmith/detail/strategies/integer_order.hpp:
  a stored NaN stays: {find: "|| ignored) return old.raw;", put: "|| true) return old.raw;", test: gpu known_faults.cpp}

templates/include/atomsmith/detail/strategies/masked.hpp:
  a masked write drops its order: {find: "Call::in_order, Call::returns>", put: "order::relaxed, Call::returns>", test: ptx u8 xor}
  a narrow add carries into its neighbour: {find: "% sizeof(unsigned) == 0", put: "% sizeof(value) == 0", test: gpu spaces_integer.cu}

templates/include/atomsmith/detail/strategies/negated.hpp:
  sub adds: {find: "return -value;", put: "return value;", test: matrix i32 sub}

templates/include/atomsmith/detail/strategies/slot.hpp:
  the mask is one byte wide: {find: "static_cast<narrow>(~Word{0})", put: "0xff", test: gpu spaces_integer.cu}

templates/include/atomsmith/detail/strategies/split.hpp:
  every piece gets the first operand: {find: "&value[first]", put: "&value[0]", test: host arrays.cpp}
  the lone end returns the wrong value: {find: "first_alone ? alone : rest[0]", put: "rest[0]", test: host arrays.cpp}
