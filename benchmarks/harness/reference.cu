#include <map>
#include <numeric>
#include <tuple>

#include "reference.cuh"

namespace bench {

UpdatesBySlot group_by_slot(const std::vector<std::uint32_t>& indices, std::uint32_t slots) {
  std::vector<std::uint32_t> first(std::size_t{slots} + 1);
  for (const std::uint32_t index : indices) ++first[index + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<std::uint32_t> next = first;
  std::vector<std::uint32_t> updates(indices.size());
  for (std::uint32_t i = 0; i < indices.size(); ++i) updates[next[indices[i]]++] = i;
  return {slots, upload(first), upload(updates)};
}

const UpdatesBySlot& group_by_slot(Indexer indexer, std::uint32_t updates, std::uint32_t period) {
  static std::map<std::tuple<Pattern, std::uint32_t, std::uint32_t, std::uint32_t>, UpdatesBySlot> known;
  UpdatesBySlot& groups = known[{indexer.pattern, indexer.slot_bits, updates, period}];
  if (!groups.first) {
    std::vector<std::uint32_t> indices(updates);
    for (std::uint32_t i = 0; i < updates; ++i) indices[i] = i < period ? indexer(i) : indices[i - period];
    groups = group_by_slot(indices, indexer.slots());
  }
  return groups;
}

}  // namespace bench
