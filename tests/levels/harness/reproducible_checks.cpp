#include "reproducible_checks.hpp"

#include <catch2/catch_message.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

namespace levels {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64);

// Neumaier's sum. Its error is below a thousandth of the bound for f64, and it cannot overflow.
struct true_sum {
  long double high = 0;
  long double low = 0;
  long double magnitudes = 0;

  void add(long double value) {
    const long double sum = high + value;
    low += std::fabs(high) >= std::fabs(value) ? (high - sum) + value : (value - sum) + high;
    high = sum;
    magnitudes += std::fabs(value);
  }
};

std::string check_bound(float_format format, const workload& work, const components& table) {
  std::vector<true_sum> sums(table.count());
  for (std::size_t i = 0; i < work.values.count(); ++i) {
    sums[work.index[i / work.row] * work.row + i % work.row].add(format.decode(work.values[i]));
  }
  for (std::size_t at = 0; at < sums.size(); ++at) {
    true_sum sum = sums[at];
    if (sum.magnitudes == 0 && table[at] == work.initial[at]) continue;
    sum.add(format.decode(work.initial[at]));
    const long double error = std::fabs(format.decode(table[at]) - sum.high - sum.low);
    const long double bound = std::ldexp(sum.magnitudes, -format.fraction_bits);
    if (!(error <= bound)) {
      return "component " + std::to_string(at) + " is off by " + std::to_string(error / bound) +
             " times the bound";
    }
  }
  return all_well;
}

// Full fractions, in a band of exponents that the slot's mood places and widens. No sum overflows.
model rough_terms(float_format format) {
  model math = float_add(format);
  math.initial = math.operand = [=](const draw& d) -> word {
    const int headroom = 64 - __builtin_clzll(d.crowd);
    const std::uint64_t top = d.mood % std::max(2 * format.bias() - headroom, 1);
    const std::uint64_t band = d.mood >> 32 & 1 ? 3 : 90;
    const std::uint64_t exponent = top - std::min(top, mix(d.random) % band);
    const bool negative = (d.mood >> 33 & 1) != 0 && d.random >> 63 != 0;
    return (negative ? format.sign() : 0) | exponent << format.fraction_bits |
           d.random % format.one_at(format.fraction_bits);
  };
  return math;
}

setup reproducibly(unsigned threads = 0, std::size_t misalignment = 0) {
  setup how;
  how.reproducible = true;
  how.threads = threads;
  how.misalignment = misalignment;
  return how;
}

void check_same_bits(const std::vector<subject>& alike, float_format format, const workload& work) {
  const components first = run(alike.front(), work, reproducibly(1));
  const workload reordered = shuffled(work, 1);
  for (const subject& tested : alike) {
    CAPTURE(tested.name);
    CHECK(compare_bits(run(tested, work, reproducibly(3)), first) == all_well);
    CHECK(compare_bits(run(tested, reordered, reproducibly(0, 1)), first) == all_well);
  }
  CAPTURE(alike.front().name);
  CHECK(check_bound(format, work, first) == all_well);
}

void check_long_sums(const std::vector<subject>& alike, float_format format) {
  constexpr std::size_t updates = 3'000'001;
  const std::size_t row = alike.front().components_in(1);
  // Slot 0 gets one huge value, and tiny ones that count only together. Slot 1 gets the same after
  // cancelling. Slot 2 gets a value with every digit set, which overflows a fixed-point sum soonest.
  const double huge = std::ldexp(1.0, 14);
  const double tiny = std::max(std::ldexp(1.49, 14 - format.fraction_bits - 17), format.least());
  const double full = format.decode(format.encode(std::ldexp(1.0, -6)) - 1);
  workload work{3,
                row,
                make_indices({keys::linear, 3, updates}),
                {format.bytes(), 3 * row},
                {format.bytes(), updates * row}};
  for (std::size_t i = 0; i < updates * row; ++i) {
    const std::size_t update = i / row;
    const double value = update % 3 == 2                    ? full
                         : update == 3000 || update == 3001 ? huge
                         : update == 4                      ? -huge
                                                            : tiny;
    work.values.set(i, format.encode(value));
  }
  check_same_bits(alike, format, work);
}

struct example {
  double initial;
  std::vector<double> values;
  double sum;
};

std::vector<example> special_sums(float_format format) {
  const double inf = HUGE_VAL;
  const double nan = NAN;
  const double least = format.least();
  const double most = format.greatest();
  const double normal = format.decode(format.one_at(format.fraction_bits));
  return {
      {1, {2, nan, 3}, nan},
      {nan, {1, 2}, nan},
      {1, {-nan, inf}, nan},
      {1, {inf, -most, 2}, inf},
      {1, {-inf, most, -inf}, -inf},
      {1, {inf, -inf}, nan},
      {inf, {-inf}, nan},
      {-inf, {most, most}, -inf},
      {-0.0, {-0.0, -0.0}, -0.0},
      {-0.0, {-0.0, 0.0}, 0.0},
      {0.0, {-0.0}, 0.0},
      {-0.0, {3, -3}, 0.0},
      {-3, {1, 2}, 0.0},
      {5, {0.0, -0.0}, 5},
      {least, {least, least}, 3 * least},
      {0.0, {-least}, -least},
      {normal, {-least}, normal - least},
      {normal - least, {least}, normal},
      {most, {most}, inf},
      {0.0, {-most, -most, -most}, -inf},
      {0.0, {most, most, -most}, most},
      {-most, {most, most}, most},
      {most, {least}, most},
  };
}

}  // namespace

const std::vector<shape>& reproducible_shapes() {
  static const std::vector<shape> shapes{{keys::one, 1, 0},
                                         {keys::few, 7, 33},
                                         {keys::uniform, 5003, 4001},
                                         {keys::uniform, 301, 300'007},
                                         {keys::zipf, 70'001, 300'007},
                                         {keys::ragged_runs, 1001, 20'011, 3},
                                         {keys::zipf, 301, 5003, 40}};
  return shapes;
}

void check_reproducible(const std::vector<subject>& alike, float_format format,
                        const std::vector<shape>& inputs) {
  for (const shape& input : inputs) {
    INFO(describe(input));
    const std::size_t row = alike.front().components_in(input.width);
    check_same_bits(alike, format, make_workload(rough_terms(format), input.slots, row, make_indices(input)));
  }
}

void check_special_sums(const subject& tested, float_format format) {
  const std::vector<example> examples = special_sums(format);
  const std::size_t row = tested.components_in(1);
  // Updates of -0 change nothing, and lead the scatter down the paths that it keeps for long inputs.
  for (const std::size_t updates : {100, 300'007}) {
    workload work{examples.size(),
                  row,
                  make_indices({keys::linear, examples.size(), updates}),
                  {format.bytes(), examples.size() * row},
                  {format.bytes(), updates * row}};
    components sums = work.initial;
    for (std::size_t at = 0; at < sums.count(); ++at) {
      work.initial.set(at, format.encode(examples[at / row].initial));
      sums.set(at, format.encode(examples[at / row].sum));
    }
    for (std::size_t i = 0; i < updates * row; ++i) {
      const std::vector<double>& values = examples[work.index[i / row]].values;
      const std::size_t turn = i / row / examples.size();
      work.values.set(i, format.encode(turn < values.size() ? values[turn] : -0.0));
    }
    components table = run(tested, shuffled(work, 2), reproducibly());
    for (std::size_t at = 0; at < table.count(); ++at) table.set(at, format.with_one_nan(table[at]));
    CAPTURE(tested.name, updates, row);
    CHECK(compare_bits(table, sums) == all_well);
  }
}

void check_reproducible_sums(const std::vector<subject>& alike, float_format format) {
  check_special_sums(alike.front(), format);
  check_reproducible(alike, format, reproducible_shapes());
  check_long_sums(alike, format);
}

}  // namespace levels
