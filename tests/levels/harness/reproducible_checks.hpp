// What a reproducible sum must do, on the host and on the device. Subjects add floats of one format.
#pragma once

#include "subject.hpp"

namespace levels {

// Every subject gives the same bits for each order of the input and each count of threads, and those bits
// are within 2^-fraction_bits * (|initial value| + the sum of |v|) of the true sum.
void check_reproducible(const std::vector<subject>& alike, float_format format,
                        const std::vector<shape>& inputs);

const std::vector<shape>& reproducible_shapes();

// NaN, infinities, zeros, subnormals and overflow.
void check_special_sums(const subject& tested, float_format format);

// All of the above, and one huge value among millions of tiny ones, and a million equal ones.
void check_reproducible_sums(const std::vector<subject>& alike, float_format format);

}  // namespace levels
