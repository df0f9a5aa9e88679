# yaml-language-server: $schema=../../spec/schema.json
namespace: atomics
levels: [block]

generate:
  - {types: f16, operations: max, scopes: device, orders: relaxed}
  - {types: [i32, f64], operations: add, scopes: device, orders: relaxed}
