#include "../launch.cuh"

INSTANTIATE(std::int16_t, sum);
INSTANTIATE_ALL_BUT_SUM(std::int16_t);
