#include "../launch.cuh"

INSTANTIATE_ALL_BUT_SUM(c10::BFloat16);
