#include "../launch.cuh"

INSTANTIATE(float, sum);
INSTANTIATE(c10::complex<float>, sum);
