#include "../launch.cuh"

INSTANTIATE_ALL_BUT_SUM(double);
