#include "../launch.cuh"

INSTANTIATE(std::uint8_t, sum);
INSTANTIATE_ALL_BUT_SUM(std::uint8_t);
