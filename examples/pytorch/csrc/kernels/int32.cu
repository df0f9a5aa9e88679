#include "../launch.cuh"

INSTANTIATE(std::int32_t, sum);
INSTANTIATE_ALL_BUT_SUM(std::int32_t);
