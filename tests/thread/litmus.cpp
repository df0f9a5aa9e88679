// Message passing and store buffering, for each scope and order that forbids an outcome, and through each
// kind of lowering (cuda-oxide 923). Thread scope forbids nothing between threads.
#include "litmus.hpp"

using as::order;
using as::scope;

namespace litmus {

// Ways to raise a flag that starts at zero, and to see that it is up.

template <class T, int Lanes = 1>
struct flag_of {
  using flag = T;
  static constexpr int lanes = Lanes;
  template <scope S, order O>
  MACHINE static bool is_up(T* at) {
    return as::load<S, O>(at) == Lanes;
  }
};

#define LITMUS_FLAG(name, call, ...)      \
  struct name : flag_of<__VA_ARGS__> {    \
    template <scope S, order O>           \
    MACHINE static void raise(flag* at) { \
      call;                               \
    }                                     \
  }
LITMUS_FLAG(by_store, (as::store<S, O>(at, 1)), unsigned);
LITMUS_FLAG(by_add, (as::store_add<S, O>(at, 1)), unsigned);
LITMUS_FLAG(by_loop, (as::store_inc<S, O>(at, 99)), unsigned long long);
LITMUS_FLAG(by_combined_lanes, (as::store_inc<S, O>(at, 99)), unsigned long long, side_width);
LITMUS_FLAG(by_masked_or, (as::store_or<S, O>(at, 1)), unsigned char);
LITMUS_FLAG(by_narrow_max, (as::store_max<S, O>(at, 1)), short);
LITMUS_FLAG(by_float_max, (as::store_max<S, O>(at, 1)), float);
LITMUS_FLAG(by_class, (as::atomic_ref<int, S>(*at).store(1, O)), int);
#undef LITMUS_FLAG

// The last piece alone must carry the order.
struct by_split {
  using flag = double[3];
  static constexpr int lanes = 1;
  template <scope S, order O>
  MACHINE static void raise(flag* at) {
    as::store_add<S, O>(at, {1, 1, 1});
  }
  template <scope S, order O>
  MACHINE static bool is_up(flag* at) {
    return as::load<S, O>(&(*at)[2]) == 1;
  }
};

// Both sides read, modify and write, so both may be acq_rel.
struct by_exchanges : flag_of<unsigned char> {
  template <scope S, order O>
  MACHINE static void raise(flag* at) {
    as::exchange<S, O>(at, 1);
  }
  template <scope S, order O>
  MACHINE static bool is_up(flag* at) {
    flag expected = 1;
    return as::compare_exchange<S, O>(at, expected, 1);
  }
};

// Relaxed accesses, and fences of the order.
struct by_fences : flag_of<unsigned> {
  template <scope S, order O>
  MACHINE static void raise(flag* at) {
    as::fence<S, O>();
    as::store<S>(at, 1);
  }
  template <scope S, order O>
  MACHINE static bool is_up(flag* at) {
    const bool up = as::load<S>(at) == 1;
    as::fence<S, O>();
    return up;
  }
};

// With block scope, a GPU may serve this from a stale line of its first-level cache.
MACHINE int peek(int* payload) { return as::load<scope::block>(payload); }

// One side writes 42 and raises a flag. Forbidden: the other sees the flag and not the 42.
template <class Way, scope S, order Write, order Read>
struct message : Way {
  // Plain accesses let ThreadSanitizer judge the order too, but it knows nothing of fences.
  static constexpr bool plain = !on_device && Write != order::relaxed && !std::is_same_v<Way, by_fences>;

  MACHINE static void run(trial<typename Way::flag>& t, int side, int lane, int round) {
    int* const payload = &t.payload[lane];
    if (side == 0) {
      plain ? void(*payload = 42) : as::store<scope::block>(payload, 42);
      Way::template raise<S, Write>(&t.x);
    } else {
      if (!plain) t.seen[0][lane] = peek(payload);
      if (!within_patience(round, [&] { return Way::template is_up<S, Read>(&t.x); })) return;
      t.seen[1][lane] = 1 + (plain ? *payload : peek(payload));
    }
  }

  static outcome judge(const trial<typename Way::flag>& t) {
    for (int lane = 0; lane < Way::lanes; ++lane) {
      if (t.seen[1][lane] == 1) return outcome::forbidden;
    }
    return t.seen[1][0] == 0 ? outcome::inconclusive : outcome::allowed;
  }
};

// Each side raises its own flag and looks at the other's. Forbidden: neither sees the other.
template <class Way, scope S, order Write, order Read, order Between = order::relaxed>
struct buffering : Way {
  MACHINE static void run(trial<typename Way::flag>& t, int side, int lane, int round) {
    auto* const other = side == 0 ? &t.y : &t.x;
    // An early look brings the flag into a nearer cache, where it can go stale.
    if (round % 4 != 0) t.seen[side][lane] = Way::template is_up<S, order::relaxed>(other) ? 1 : 0;
    Way::template raise<S, Write>(side == 0 ? &t.x : &t.y);
    as::fence<S, Between>();
    t.seen[side][lane] = Way::template is_up<S, Read>(other) ? 1 : 0;
  }

  static outcome judge(const trial<typename Way::flag>& t) {
    const auto saw = [&](int side) { return std::count(t.seen[side], t.seen[side] + Way::lanes, 1) != 0; };
    return saw(0) || saw(1) ? outcome::allowed : outcome::forbidden;
  }
};

// One side writes 42 and offers a max that the flag already holds. The other lowers the flag. If it stays
// lowered then the max came first, and changed nothing. Forbidden: that, without the 42.
template <class T, scope S, order Write, order Read>
struct idle_max : flag_of<T> {
  MACHINE static void run(trial<T>& t, int side, int /*lane*/, int round) {
    if (side == 0) {
      as::store<scope::block>(t.payload, 42);
      t.seen[0][0] = 42;
      as::store_max<S, Write>(&t.x, 0);
      as::store<S>(&t.y, 1);
    } else {
      t.seen[1][0] = peek(t.payload);
      // Half the rounds race, and half let the max go first.
      const bool went_first =
          round % 2 == 0 && within_patience(round, [&] { return as::load<S>(&t.y) == 1; });
      as::exchange<S, Read>(&t.x, -1);
      // The plain read is for ThreadSanitizer to judge.
      t.seen[1][0] = !on_device && went_first && Write != order::relaxed ? t.seen[0][0] : peek(t.payload);
    }
  }

  static outcome judge(const trial<T>& t) {
    return t.x == 0 ? outcome::inconclusive : t.seen[1][0] == 42 ? outcome::allowed : outcome::forbidden;
  }
};

constexpr order relaxed = order::relaxed, acquire = order::acquire, release = order::release,
                acq_rel = order::acq_rel, seq_cst = order::seq_cst;

template <class Way, scope S>
void check_way(const std::string& way) {
  check<message<Way, S, relaxed, relaxed>, message<Way, S, release, acquire>,
        message<Way, S, seq_cst, seq_cst>>("message passing by " + way, S);
  check<buffering<Way, S, relaxed, relaxed>, buffering<Way, S, seq_cst, seq_cst>>("store buffering by " + way,
                                                                                  S);
}

template <scope S>
void check_scope() {
  check_way<by_store, S>("store");
  check<message<by_exchanges, S, relaxed, relaxed>, message<by_exchanges, S, release, acquire>,
        message<by_exchanges, S, acq_rel, acq_rel>, message<by_exchanges, S, seq_cst, seq_cst>>(
      "message passing by exchanges", S);
  check<message<by_fences, S, relaxed, relaxed>, message<by_fences, S, release, acquire>,
        message<by_fences, S, acq_rel, acq_rel>, message<by_fences, S, seq_cst, seq_cst>>(
      "message passing by fences", S);
  check<buffering<by_store, S, relaxed, relaxed, acq_rel>, buffering<by_store, S, relaxed, relaxed, seq_cst>>(
      "store buffering by fences", S);
}

TEST_CASE("each scope orders the threads that it covers") {
  skip_without_machine();
  check_scope<scope::block>();
  check_scope<scope::cluster>();
  check_scope<scope::device>();
  check_scope<scope::system>();
  check<message<by_store, scope::block, release, acquire>,
        message<by_store, scope::device, release, acquire>>("message passing with too narrow a scope",
                                                            scope::device);
}

TEST_CASE("each lowering carries the order") {
  skip_without_machine();
  check_way<by_add, scope::device>("a native add");
  check_way<by_loop, scope::device>("the loop");
  check_way<by_combined_lanes, scope::device>("combined lanes");
  check_way<by_combined_lanes, scope::block>("combined lanes");
  check_way<by_masked_or, scope::device>("a masked or");
  check_way<by_narrow_max, scope::device>("a narrow max");
  check_way<by_float_max, scope::device>("a float max");
  check_way<by_split, scope::device>("a split add");
  check_way<by_class, scope::device>("atomic_ref");
}

template <class T>
void check_idle_max(const std::string& type) {
  constexpr scope S = scope::device;
  check<idle_max<T, S, relaxed, relaxed>, idle_max<T, S, release, acquire>>("an unchanged max of " + type, S);
}

TEST_CASE("a release max that changes nothing still releases") {
  skip_without_machine();
  check_idle_max<int>("i32");
  check_idle_max<short>("i16");
  check_idle_max<float>("f32");
  check_idle_max<as::float16>("f16");
}

#ifdef __CUDACC__
template <order Write>
__global__ void send_to_host(int* payloads, int* flags) {
  for (int i = 0; i < rounds; ++i) {
    as::store<scope::system>(payloads + i * 32, 42);
    as::store<scope::system, Write>(flags + i * 32, 1);
  }
}

template <order Write, order Read>
tally receive_from_device() {
  const buffer<int> payloads(rounds * 32, support::memory::mapped),
      flags(rounds * 32, support::memory::mapped);
  send_to_host<Write><<<1, 1>>>(payloads.data(), flags.data());
  tally counts{};
  for (int i = 0, polls = 1 << 27; i < rounds && polls > 0; --polls) {
    if (as::load<scope::system, Read>(flags.data() + i * 32) == 0) continue;
    counts.forbidden += as::load<scope::system>(payloads.data() + i++ * 32) != 42 ? 1 : 0;
    ++counts.conclusive;
  }
  support::finish();
  return counts;
}

TEST_CASE("system scope orders a message from the device to the host") {
  skip_without_machine();
  for (const tally counts :
       {receive_from_device<release, acquire>(), receive_from_device<seq_cst, seq_cst>()}) {
    CHECK(counts.forbidden == 0);
    CHECK(counts.conclusive > 0);
  }
  print_control("message passing to the host, system scope", receive_from_device<relaxed, relaxed>());
}
#endif

}  // namespace litmus
