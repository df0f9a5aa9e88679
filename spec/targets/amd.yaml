# What AMD GPUs offer. The keys are those of nvidia.yaml, and:
#
#   spelling   the instruction, less its prefix: global_, flat_, or ds_ (which has names of its own)
#   cpp        its wrapper in detail/hip/instructions.hpp
#   only       the targets that have it (default: all)
#   spaces     `system` is global memory at system scope (default: global, shared and system)
#   unsafe_in  by target, where it can fail silently on fine-grained memory. PCIe carries only integer add, swap
#              and compare-and-swap. There it takes `amd_memory: coarse_grained` in the spec.
family: hip
targets: [gfx90a, gfx942, gfx1100]
instructions:
  - {spelling: load_b8, cpp: load_word<1>, operation: load, size: 1}
  - {spelling: load_b16, cpp: load_word<2>, operation: load, size: 2}
  - {spelling: load_b32, cpp: load_word<4>, operation: load, size: 4}
  - {spelling: load_b64, cpp: load_word<8>, operation: load, size: 8}
  - {spelling: store_b8, cpp: store_word<1>, operation: store, size: 1}
  - {spelling: store_b16, cpp: store_word<2>, operation: store, size: 2}
  - {spelling: store_b32, cpp: store_word<4>, operation: store, size: 4}
  - {spelling: store_b64, cpp: store_word<8>, operation: store, size: 8}
  - {spelling: atomic_swap_b32, cpp: exchange_word<word<4>>, operation: exchange, size: 4}
  - {spelling: atomic_swap_b64, cpp: exchange_word<word<8>>, operation: exchange, size: 8}
  - {spelling: atomic_cmpswap_b32, cpp: cas_word<4>, operation: compare_exchange, size: 4}
  - {spelling: atomic_cmpswap_b64, cpp: cas_word<8>, operation: compare_exchange, size: 8}
  - {spelling: atomic_add_u32, cpp: add_word<word<4>>, operation: add, types: [i32, u32]}
  - {spelling: atomic_add_u64, cpp: add_word<word<8>>, operation: add, types: [i64, u64, ptr]}

  # At system scope Clang makes a loop of these, whatever the memory.
  - {spelling: atomic_and_b32, cpp: and_word<word<4>>, operation: and, size: 4,
     <<: &not_on_pcie {spaces: [global, shared], unsafe_in: {gfx90a: [global], gfx1100: [global]}}}
  - {spelling: atomic_and_b64, cpp: and_word<word<8>>, operation: and, size: 8, <<: *not_on_pcie}
  - {spelling: atomic_or_b32, cpp: or_word<word<4>>, operation: or, size: 4, <<: *not_on_pcie}
  - {spelling: atomic_or_b64, cpp: or_word<word<8>>, operation: or, size: 8, <<: *not_on_pcie}
  - {spelling: atomic_xor_b32, cpp: xor_word<word<4>>, operation: xor, size: 4, <<: *not_on_pcie}
  - {spelling: atomic_xor_b64, cpp: xor_word<word<8>>, operation: xor, size: 8, <<: *not_on_pcie}
  - {spelling: atomic_min_i32, cpp: min_word<int>, operation: min, types: [i32], <<: *not_on_pcie}
  - {spelling: atomic_max_i32, cpp: max_word<int>, operation: max, types: [i32], <<: *not_on_pcie}
  - {spelling: atomic_min_u32, cpp: min_word<word<4>>, operation: min, types: [u32], <<: *not_on_pcie}
  - {spelling: atomic_max_u32, cpp: max_word<word<4>>, operation: max, types: [u32], <<: *not_on_pcie}
  - {spelling: atomic_min_i64, cpp: min_word<long long>, operation: min, types: [i64], <<: *not_on_pcie}
  - {spelling: atomic_max_i64, cpp: max_word<long long>, operation: max, types: [i64], <<: *not_on_pcie}
  - {spelling: atomic_min_u64, cpp: min_word<word<8>>, operation: min, types: [u64, ptr], <<: *not_on_pcie}
  - {spelling: atomic_max_u64, cpp: max_word<word<8>>, operation: max, types: [u64, ptr], <<: *not_on_pcie}
  - {spelling: atomic_inc_u32, cpp: inc_word<word<4>>, operation: inc, types: [u32], <<: *not_on_pcie}
  - {spelling: atomic_dec_u32, cpp: dec_word<word<4>>, operation: dec, types: [u32], <<: *not_on_pcie}

  - {spelling: atomic_add_f32, cpp: shared_float_add<float>, operation: add, types: [f32], spaces: [shared]}
  - {spelling: atomic_add_f64, cpp: shared_float_add<double>, operation: add, types: [f64], spaces: [shared],
     only: [gfx90a, gfx942]}

  # gfx90a flushes subnormals here. The others are guarded as well, which is right either way.
  - {spelling: atomic_add_f32, cpp: global_add_f32<float>, operation: add, types: [f32], spaces: [global, system],
     flushes_in: [global, system],
     unsafe_in: &float_faults {gfx90a: [global, system], gfx942: [system], gfx1100: [global, system]}}
  - {spelling: atomic_add_f64, cpp: global_add_f64<double>, operation: add, types: [f64], spaces: [global, system],
     unsafe_in: *float_faults, only: [gfx90a, gfx942]}
  - {spelling: atomic_pk_add_f16, cpp: global_add_f16x2<f16_pair>, operation: add, types: [f16x2],
     spaces: [global, system], unsafe_in: *float_faults, only: [gfx90a, gfx942]}
  - {spelling: atomic_pk_add_bf16, cpp: global_add_bf16x2<bf16_pair>, operation: add, types: [bf16x2],
     spaces: [global, system], unsafe_in: *float_faults, only: [gfx942]}
