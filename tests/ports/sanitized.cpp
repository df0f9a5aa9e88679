// 16-byte atomics under ThreadSanitizer. The argument names a case, and a wrong result gives status 1.
#include <atomsmith/atomic.hpp>
#include <map>
#include <string>
#include <thread>

namespace as = atomsmith;

namespace {

template <class First, class Second>
void side_by_side(const First& first, const Second& second) {
  std::thread other(first);
  second();
  other.join();
}

// One side keeps swapping the whole object for itself, which must not undo the other's narrower adds.
template <class T, class Add>
T after_adds_beside_swaps(int adds, const Add& add) {
  alignas(16) T object{};
  as::atomic<bool> swapping{false}, done{false};
  side_by_side(
      [&] {
        swapping = true;
        for (T seen{}; !done.load(as::order::relaxed);) as::compare_exchange(&object, seen, seen);
      },
      [&] {
        swapping.wait(false);
        for (int i = 0; i < adds; ++i) add(object);
        done = true;
      });
  return object;
}

bool mixed_widths() {
  constexpr int adds = 1'000'000;
  using quad = as::vector<float, 4>;
  const auto add_by_halves = [](as::uint128& sum) { as::store_add(&sum, 1); };
  const auto add_to_last = [](quad& sums) { as::store_add(&sums[3], 1); };
  return after_adds_beside_swaps<as::uint128>(adds, add_by_halves) == adds &&
         after_adds_beside_swaps<quad>(adds, add_to_last)[3] == adds;
}

// The reader then frees the flag, which the writer must have finished with.
template <class Raise, class IsUp>
bool passes_a_message(const Raise& raise, const IsUp& is_up) {
  auto* const flag = new as::uint128{};
  int payload = 0, received = 0;
  side_by_side(
      [&] {
        payload = 42;
        raise(flag);
      },
      [&] {
        while (!is_up(flag)) std::this_thread::yield();
        received = payload;
        delete flag;
      });
  return received == 42;
}

bool messages() {
  constexpr as::scope system = as::scope::system;
  constexpr as::uint128 up = as::uint128{1} << 64;
  const auto store_whole = [](as::uint128* flag) { as::store<system, as::order::release>(flag, up); };
  const auto add_by_halves = [](as::uint128* flag) { as::store_add<system, as::order::release>(flag, up); };
  const auto is_up = [](as::uint128* flag) { return as::load<system, as::order::acquire>(flag) == up; };
  return passes_a_message(store_whole, is_up) && passes_a_message(add_by_halves, is_up);
}

// A true race, on one word of the object, which the sanitizer must report.
template <int Word>
bool plain_read() {
  alignas(16) static as::vector<long long, 2> object{};  // Clang 14 does not watch this read on the stack
  as::atomic<bool> written{false};
  long long seen = 0;
  side_by_side(
      [&] {
        as::atomic_ref<decltype(object)>(object).store({{7, 7}});
        written.store(true, as::order::relaxed);
      },
      [&] {
        written.wait(false, as::order::relaxed);
        seen = object[Word];
      });
  return seen == 7;
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, bool (*)()> cases{{"mixed_widths", mixed_widths},
                                                {"messages", messages},
                                                {"plain_read_low", plain_read<0>},
                                                {"plain_read_high", plain_read<1>}};
  const auto chosen = cases.find(arguments[count - 1]);
  return chosen != cases.end() && chosen->second() ? 0 : 1;
}
