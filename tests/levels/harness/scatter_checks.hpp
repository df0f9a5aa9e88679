// What every scatter must do, on the host and on the device.
#pragma once

#include "subject.hpp"

namespace levels {

// Numbers of values from which the device takes another way. Neither is a multiple of any tile.
inline constexpr std::size_t enough_to_cache = (1 << 20) + 4099;
inline constexpr std::size_t enough_to_partition = (6 << 20) + 4099;

// One shape for each way that the subject's scatter may take.
std::vector<shape> every_path(const subject& tested);

// Every path, with aligned and misaligned buffers, rows, and bad indices to skip.
void check_scatter(const subject& tested);

// The same on small inputs alone: for an operation that cannot combine, and so is slow on a hot slot.
void check_small_scatters(const subject& tested);

// Each pattern of keys, on a small table and a large one.
void check_every_pattern(const subject& tested);

void check_every_width(const subject& tested);

// Rows of two and four on the device, which may each go in one instruction.
void check_short_rows(const subject& tested);

// On exactly sized buffers, with dirty scratch memory of the size that the scatter asks for, which it
// returns.
std::size_t check_exact_scratch(const subject& tested, const workload& work, setup how = {});

// On exactly sized buffers, for compute-sanitizer. Partitioning takes too long there to try for every type.
void check_exact_buffers(const subject& tested, bool reproducible = false);

}  // namespace levels
