#include "../launch.cuh"

INSTANTIATE(std::int64_t, sum);
INSTANTIATE_ALL_BUT_SUM(std::int64_t);
