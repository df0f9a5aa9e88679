#include "../launch.cuh"

INSTANTIATE(std::int8_t, sum);
INSTANTIATE_ALL_BUT_SUM(std::int8_t);
