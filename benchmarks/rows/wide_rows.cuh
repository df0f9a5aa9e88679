// Rows that sample the rest of the library, at two sizes and on five more patterns. Inputs lie in memory.
#pragma once

#include <algorithm>
#include <map>
#include <random>

#include "../harness/call_rows.cuh"

namespace bench::wide {

struct Input {
  std::uint32_t updates;
  DeviceArray<std::uint32_t> indices;
  UpdatesBySlot groups;
};

inline std::vector<std::uint32_t> make_indices(const std::string& pattern, std::uint32_t updates,
                                               std::uint32_t slots) {
  std::mt19937 random(1);
  std::normal_distribution<float> cluster(static_cast<float>(slots) / 2, static_cast<float>(slots) / 64);
  const std::map<std::string, std::function<std::uint32_t(std::uint32_t)>> patterns{
      {"two hot", [&](std::uint32_t i) { return i % 2 == 0 ? 5 : slots / 2 + 37; }},
      {"stride33", [&](std::uint32_t i) { return 33 * i; }},
      {"reversed", [&](std::uint32_t i) { return ~i; }},
      {"sorted", [&](std::uint32_t) { return static_cast<std::uint32_t>(random()); }},
      {"gaussian", [&](std::uint32_t) { return static_cast<std::uint32_t>(cluster(random)); }}};
  const auto& slot_of = patterns.at(pattern);
  std::vector<std::uint32_t> indices(updates);
  for (std::uint32_t i = 0; i < updates; ++i) indices[i] = slot_of(i) % slots;
  if (pattern == "sorted") std::sort(indices.begin(), indices.end());
  return indices;
}

// Kept for later rows.
inline const Input& find_input(const std::string& pattern, std::uint32_t updates, std::uint32_t slots) {
  static std::map<std::tuple<std::string, std::uint32_t, std::uint32_t>, Input> known;
  Input& input = known[{pattern, updates, slots}];
  if (!input.indices) {
    const std::vector<std::uint32_t> indices = make_indices(pattern, updates, slots);
    input = {updates, upload(indices), group_by_slot(indices, slots)};
  }
  return input;
}

inline constexpr std::uint32_t most_updates = 1 << 22;

// Room for the operands of any case, which the fetch_ form replaces with the old values.
inline void* operand_memory() {
  static const DeviceArray<uint4> memory = allocate<uint4>(most_updates);
  return memory.get();
}

template <class Case, class T>
__global__ void operand_kernel(T* values) {
  values[thread_number()] = Case::operand(static_cast<std::uint32_t>(thread_number()));
}

template <class Case, Form form, class Caller, class T>
__global__ void __launch_bounds__(block_threads)
    call_kernel(T* table, std::uint32_t slots, const std::uint32_t* indices, T* values) {
  const std::size_t i = thread_number();
  [[maybe_unused]] const T old =
      Caller::template update<Case, form>(Place<T>{table, slots, indices[i]}, values[i]);
  if constexpr (form == Form::fetch) values[i] = old;
}

// Marks a caller that has `launch(table, input, values)` in place of `update`.
struct WholeJob {};

template <class Case, Form form, class Caller>
Contender contender(const Input& input, Role role) {
  using T = typename Case::Value;
  const std::uint32_t slots = input.groups.slots;
  T* table = reused<T>(Buffer::output, slots);
  T* values = static_cast<T*>(operand_memory());
  const auto run = [=] {
    operand_kernel<Case><<<blocks_for(input.updates), block_threads>>>(values);
    fill(table, slots, Case::initial());
    return device_seconds([&] {
      if constexpr (std::is_base_of_v<WholeJob, Caller>) {
        Caller::launch(table, input, values);
      } else {
        call_kernel<Case, form, Caller>
            <<<blocks_for(input.updates), block_threads>>>(table, slots, input.indices.get(), values);
      }
    });
  };
  return {Caller::name(), role, run,
          [=] { return tables_match<Case>(table, expected_table<Case>(input.groups), slots); }};
}

// The updates of a large `two hot`. A CAS loop's time on it grows as their square.
inline constexpr std::uint32_t hot_for_loops = 1 << 14;
inline constexpr std::uint32_t hot_for_instructions = 1 << 20;

// Adds a small and a large row. `contenders(input)` gives those of one trial.
inline void add_sizes(const std::string& interface, const std::string& name, std::uint32_t hot_updates,
                      const std::function<std::vector<Contender>(const Input&)>& contenders) {
  for (const bool large : {false, true}) {
    add_row({"wide/" + interface + (large ? ", large" : ", small"),
             name,
             {"two hot", "stride33", "reversed", "sorted", "gaussian"},
             [=](const std::string& pattern) {
               open_device();
               const Input& input =
                   large ? find_input(pattern, pattern == "two hot" ? hot_updates : most_updates, 1 << 20)
                         : find_input(pattern, 1 << 12, 1 << 10);
               return Trial{input.updates, input.groups.slots, contenders(input)};
             }});
  }
}

template <class Case, Form form, class OurCaller, class... Peers>
void add(const std::string& interface, const std::string& name, std::uint32_t hot_updates = hot_for_loops) {
  add_sizes(interface, name, hot_updates, [](const Input& input) {
    return std::vector{contender<Case, form, OurCaller>(input, Role::ours),
                       contender<Case, form, Peers>(input, Role::peer)...};
  });
}

inline constexpr Form fetch = Form::fetch;
inline constexpr Form store = Form::store;

}  // namespace bench::wide
