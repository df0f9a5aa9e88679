# What NVIDIA GPUs offer. One row is one PTX instruction, which serves `atom` and `red` alike.
#
#   types      the stock types that it computes exactly; or
#   size       the bytes that it moves or combines, whatever they mean
#   from       the first architecture (default: all)
#   toolkit    the first CUDA release whose assembler takes it (default: all)
#   spaces     where it is allowed (default: global, shared and cluster)
#   loops_in   where ptxas expands it to a compare-and-swap loop, as the SASS shows
#   flushes_in where it flushes subnormals
#
# Where ptxas loops in a block's own shared memory, do not allow `cluster`: for another block's, ptxas 13.0 turns
# several such instructions into a plain load and store, which lose updates. add.u64 is done by the hardware there.
family: ptx
targets: [sm_75, sm_80, sm_86, sm_87, sm_89, sm_90, sm_100, sm_103, sm_110, sm_120]
instructions:
  - {spelling: ld.b8, operation: load, size: 1}
  - {spelling: ld.b16, operation: load, size: 2}
  - {spelling: ld.b32, operation: load, size: 4}
  - {spelling: ld.b64, operation: load, size: 8}
  - {spelling: ld.b128, operation: load, size: 16, toolkit: 1204}
  - {spelling: st.b8, operation: store, size: 1}
  - {spelling: st.b16, operation: store, size: 2}
  - {spelling: st.b32, operation: store, size: 4}
  - {spelling: st.b64, operation: store, size: 8}
  - {spelling: st.b128, operation: store, size: 16, toolkit: 1204}
  - {spelling: exch.b32, operation: exchange, size: 4}
  - {spelling: exch.b64, operation: exchange, size: 8}
  - {spelling: exch.b128, operation: exchange, size: 16, from: 90, toolkit: 1204}
  - {spelling: cas.b16, operation: compare_exchange, size: 2, loops_in: [global, shared, cluster]}
  - {spelling: cas.b32, operation: compare_exchange, size: 4}
  - {spelling: cas.b64, operation: compare_exchange, size: 8}
  - {spelling: cas.b128, operation: compare_exchange, size: 16, from: 90, toolkit: 1204}

  - {spelling: and.b32, operation: and, size: 4}
  - {spelling: or.b32, operation: or, size: 4}
  - {spelling: xor.b32, operation: xor, size: 4}
  - {spelling: and.b64, operation: and, size: 8, spaces: [global, shared], loops_in: [shared]}
  - {spelling: or.b64, operation: or, size: 8, spaces: [global, shared], loops_in: [shared]}
  - {spelling: xor.b64, operation: xor, size: 8, spaces: [global, shared], loops_in: [shared]}

  - {spelling: add.u32, operation: add, types: [i32, u32]}
  - {spelling: min.s32, operation: min, types: [i32]}
  - {spelling: max.s32, operation: max, types: [i32]}
  - {spelling: min.u32, operation: min, types: [u32]}
  - {spelling: max.u32, operation: max, types: [u32]}
  - {spelling: inc.u32, operation: inc, types: [u32]}
  - {spelling: dec.u32, operation: dec, types: [u32]}
  - {spelling: add.u64, operation: add, types: [i64, u64, ptr], loops_in: [shared]}
  - {spelling: min.s64, operation: min, types: [i64], spaces: [global, shared], loops_in: [shared]}
  - {spelling: max.s64, operation: max, types: [i64], spaces: [global, shared], loops_in: [shared]}
  - {spelling: min.u64, operation: min, types: [u64, ptr], spaces: [global, shared], loops_in: [shared]}
  - {spelling: max.u64, operation: max, types: [u64, ptr], spaces: [global, shared], loops_in: [shared]}

  - {spelling: add.f32, operation: add, types: [f32], spaces: [global, shared], loops_in: [shared], flushes_in: [global]}
  - {spelling: add.f64, operation: add, types: [f64], spaces: [global, shared], loops_in: [shared]}
  - {spelling: add.noftz.f16, operation: add, types: [f16], loops_in: [global, shared, cluster]}
  - {spelling: add.noftz.bf16, operation: add, types: [bf16], from: 90, loops_in: [global, shared, cluster]}
  - {spelling: add.noftz.f16x2, operation: add, types: [f16x2], spaces: [global, shared], loops_in: [shared]}
  - {spelling: add.noftz.bf16x2, operation: add, types: [bf16x2], from: 90, spaces: [global, shared], loops_in: [shared]}

  - {spelling: add.v2.f32, operation: add, types: [f32x2], from: 90, toolkit: 1201, spaces: [global], flushes_in: [global]}
  - {spelling: add.v4.f32, operation: add, types: [f32x4], from: 90, toolkit: 1201, spaces: [global], flushes_in: [global]}
  - {spelling: add.noftz.v2.f16x2, operation: add, types: [f16x4], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: add.noftz.v4.f16x2, operation: add, types: [f16x8], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: add.noftz.v2.bf16x2, operation: add, types: [bf16x4], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: add.noftz.v4.bf16x2, operation: add, types: [bf16x8], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: min.noftz.v2.f16, operation: min, types: [f16x2], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: min.noftz.v2.f16x2, operation: min, types: [f16x4], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: min.noftz.v4.f16x2, operation: min, types: [f16x8], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: min.noftz.v2.bf16, operation: min, types: [bf16x2], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: min.noftz.v2.bf16x2, operation: min, types: [bf16x4], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: min.noftz.v4.bf16x2, operation: min, types: [bf16x8], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: max.noftz.v2.f16, operation: max, types: [f16x2], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: max.noftz.v2.f16x2, operation: max, types: [f16x4], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: max.noftz.v4.f16x2, operation: max, types: [f16x8], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: max.noftz.v2.bf16, operation: max, types: [bf16x2], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: max.noftz.v2.bf16x2, operation: max, types: [bf16x4], from: 90, toolkit: 1201, spaces: [global]}
  - {spelling: max.noftz.v4.bf16x2, operation: max, types: [bf16x8], from: 90, toolkit: 1201, spaces: [global]}
