#include "workload_group_by.cuh"

namespace bench {
namespace {

const Registration registration([] { add_group_by_rows<double>("f64"); });

}  // namespace
}  // namespace bench
