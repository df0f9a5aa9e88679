#include "../launch.cuh"

INSTANTIATE(c10::BFloat16, sum);
