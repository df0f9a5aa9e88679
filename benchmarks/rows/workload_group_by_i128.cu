#include "workload_group_by.cuh"

namespace bench {
namespace {

const Registration registration([] { add_group_by_rows<Int128>("i128"); });

}  // namespace
}  // namespace bench
