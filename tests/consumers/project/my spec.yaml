namespace: mine
targets: [sm_90, host]
levels: [thread]
generate:
  - {types: [i32], operations: [add], scopes: [device], orders: [relaxed]}
