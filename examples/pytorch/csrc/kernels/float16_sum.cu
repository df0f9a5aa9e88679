#include "../launch.cuh"

INSTANTIATE(c10::Half, sum);
INSTANTIATE(c10::complex<c10::Half>, sum);
