#include "../launch.cuh"

INSTANTIATE(double, sum);
INSTANTIATE(c10::complex<double>, sum);
