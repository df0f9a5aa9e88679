#include "../launch.cuh"

INSTANTIATE(bool, sum);
