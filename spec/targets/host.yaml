# What CPUs offer, by way of the compiler's builtins. The keys are those of nvidia.yaml, and `cpp` names
# the wrapper in detail/host/instructions.hpp.
family: host
targets: [host]
instructions:
  - {spelling: __atomic_load_n, cpp: load_word<1>, operation: load, size: 1}
  - {spelling: __atomic_load_n, cpp: load_word<2>, operation: load, size: 2}
  - {spelling: __atomic_load_n, cpp: load_word<4>, operation: load, size: 4}
  - {spelling: __atomic_load_n, cpp: load_word<8>, operation: load, size: 8}
  - {spelling: 16-byte load, cpp: load_word<16>, operation: load, size: 16}
  - {spelling: __atomic_store_n, cpp: store_word<1>, operation: store, size: 1}
  - {spelling: __atomic_store_n, cpp: store_word<2>, operation: store, size: 2}
  - {spelling: __atomic_store_n, cpp: store_word<4>, operation: store, size: 4}
  - {spelling: __atomic_store_n, cpp: store_word<8>, operation: store, size: 8}
  - {spelling: __atomic_exchange_n, cpp: exchange_word<1>, operation: exchange, size: 1}
  - {spelling: __atomic_exchange_n, cpp: exchange_word<2>, operation: exchange, size: 2}
  - {spelling: __atomic_exchange_n, cpp: exchange_word<4>, operation: exchange, size: 4}
  - {spelling: __atomic_exchange_n, cpp: exchange_word<8>, operation: exchange, size: 8}
  - {spelling: __atomic_compare_exchange_n, cpp: cas_word<1>, operation: compare_exchange, size: 1}
  - {spelling: __atomic_compare_exchange_n, cpp: cas_word<2>, operation: compare_exchange, size: 2}
  - {spelling: __atomic_compare_exchange_n, cpp: cas_word<4>, operation: compare_exchange, size: 4}
  - {spelling: __atomic_compare_exchange_n, cpp: cas_word<8>, operation: compare_exchange, size: 8}
  - {spelling: 16-byte compare-and-swap, cpp: cas_word<16>, operation: compare_exchange, size: 16}
  - {spelling: __atomic_fetch_and, cpp: and_word<1>, operation: and, size: 1}
  - {spelling: __atomic_fetch_and, cpp: and_word<2>, operation: and, size: 2}
  - {spelling: __atomic_fetch_and, cpp: and_word<4>, operation: and, size: 4}
  - {spelling: __atomic_fetch_and, cpp: and_word<8>, operation: and, size: 8}
  - {spelling: __atomic_fetch_or, cpp: or_word<1>, operation: or, size: 1}
  - {spelling: __atomic_fetch_or, cpp: or_word<2>, operation: or, size: 2}
  - {spelling: __atomic_fetch_or, cpp: or_word<4>, operation: or, size: 4}
  - {spelling: __atomic_fetch_or, cpp: or_word<8>, operation: or, size: 8}
  - {spelling: __atomic_fetch_xor, cpp: xor_word<1>, operation: xor, size: 1}
  - {spelling: __atomic_fetch_xor, cpp: xor_word<2>, operation: xor, size: 2}
  - {spelling: __atomic_fetch_xor, cpp: xor_word<4>, operation: xor, size: 4}
  - {spelling: __atomic_fetch_xor, cpp: xor_word<8>, operation: xor, size: 8}
  - {spelling: __atomic_fetch_add, cpp: add_word<1>, operation: add, types: [i8, u8]}
  - {spelling: __atomic_fetch_add, cpp: add_word<2>, operation: add, types: [i16, u16]}
  - {spelling: __atomic_fetch_add, cpp: add_word<4>, operation: add, types: [i32, u32]}
  - {spelling: __atomic_fetch_add, cpp: add_word<8>, operation: add, types: [i64, u64, ptr]}
