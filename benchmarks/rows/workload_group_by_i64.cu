#include "workload_group_by.cuh"

namespace bench {
namespace {

const Registration registration([] { add_group_by_rows<long long>("i64"); });

}  // namespace
}  // namespace bench
