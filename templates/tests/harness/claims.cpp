// Holds a user's operation to what its spec claims: the examples, the laws and the identity.
#include "samples.hpp"
#include "script.hpp"

namespace atomsmith_test {
namespace {

constexpr int trials = 20000;

// Small values make ties common. Floats are always small multiples of 1/4, so that rounding, which the
// levels that combine updates may change anyway, never breaks a law.
Bits draw(Random& random, Scalar type) {
  const int small = static_cast<int>(random.below(7)) - 3;
  if (type.is_float()) return model::from_double(type, small * 0.25 * (1U << 2 * random.below(2)));
  const std::vector<Bits> edges = edge_values(type);
  switch (random.below(4)) {
    case 0:
      return random.any(type);
    case 1:
      return edges[random.below(edges.size())];
    default:
      return static_cast<Bits>(small) & type.all_ones();
  }
}

class Claims {
 public:
  Claims(const Subject& subject, const UserOperation& user) : subject_(&subject), user_(&user) {}

  Failures check() {
    for (const Example& example : user_->examples) {
      const Bytes old = bytes_of(example.old);
      const Bytes operand = bytes_of(example.operand);
      compare("an example", {old, operand}, apply(old, operand), bytes_of(example.result));
    }
    Random random;
    for (int trial = 0; trial < trials && failures_.empty(); ++trial) {
      const Bytes a = drawn(random);
      const Bytes b = drawn(random);
      const Bytes c = drawn(random);
      if (subject_->obeys(Law::associative))
        compare("associative", {a, b, c}, apply(apply(a, b), c), apply(a, apply(b, c)));
      if (subject_->obeys(Law::commutative)) compare("commutative", {a, b}, apply(a, b), apply(b, a));
      if (subject_->obeys(Law::idempotent)) compare("idempotent", {a, b}, apply(apply(a, b), b), apply(a, b));
      if (const auto& identity = user_->identity) {
        compare("the identity, as the operand,", {a}, apply(a, bytes_of(*identity)), a);
        compare("the identity, as the old value,", {a}, apply(bytes_of(*identity), a), a);
      }
    }
    return failures_;
  }

 private:
  Bytes bytes_of(const Value& value) const {
    Bytes bytes;
    subject_->append_value(bytes, value);
    return bytes;
  }

  Bytes drawn(Random& random) const {
    Bytes bytes;
    subject_->append(bytes, [&](Scalar type, std::size_t) { return draw(random, type); });
    return bytes;
  }

  Bytes apply(const Bytes& old, const Bytes& operand) const {
    Bytes result(old.size());
    subject_->apply(old.data(), operand.data(), result.data());
    return result;
  }

  void compare(const char* claim, const std::vector<Bytes>& inputs, Bytes left, Bytes right) {
    subject_->normalize(left.data());
    subject_->normalize(right.data());
    if (left == right) return;
    std::string text =
        subject_->type().name + " " + subject_->row().name + ": " + claim + " does not hold for";
    for (const Bytes& input : inputs) text += " " + subject_->describe(input.data());
    failures_.push_back(text + ": " + subject_->describe(left.data()) + " against " +
                        subject_->describe(right.data()));
  }

  const Subject* subject_;
  const UserOperation* user_;
  Failures failures_;
};

}  // namespace

Failures check_claims(const Subject& subject) {
  const UserOperation* user = subject.row().user;
  return user != nullptr ? Claims(subject, *user).check() : Failures{};
}

}  // namespace atomsmith_test
