// The toolkit's own types, which the library knows only by their shape.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/complex.h>

#include <cuda/std/array>
#include <cuda/std/complex>

#include "shapes.hpp"

TEST_CASE("every CUDA vector type adds component by component") {
  skip_without_machine();
  check_add<signed char, char1, char2, char3, char4>();
  check_add<unsigned char, uchar1, uchar2, uchar3, uchar4>();
  check_add<short, short1, short2, short3, short4>();
  check_add<unsigned short, ushort1, ushort2, ushort3, ushort4>();
  check_add<int, int1, int2, int3, int4>();
  check_add<unsigned, uint1, uint2, uint3, uint4, dim3>();
  check_add<long, long1, long2, long3, long4>();
  check_add<unsigned long, ulong1, ulong2, ulong3, ulong4>();
  check_add<long long, longlong1, longlong2, longlong3, longlong4>();
  check_add<unsigned long long, ulonglong1, ulonglong2, ulonglong3, ulonglong4>();
  check_add<float, float1, float2, float3, float4>();
  check_add<double, double1, double2, double3, double4>();
#if CUDART_VERSION >= 13000
  check_add<double, double4_16a, double4_32a>();
  check_add<long, long4_16a, long4_32a>();
  check_add<unsigned long, ulong4_16a, ulong4_32a>();
  check_add<long long, longlong4_16a, longlong4_32a>();
  check_add<unsigned long long, ulonglong4_16a, ulonglong4_32a>();
#endif
}

TEST_CASE("the toolkit's 16-bit floats, complex numbers and arrays work") {
  skip_without_machine();
  check_moves_and_adds<__half, __half, __half2>();
  check_moves_and_adds<__nv_bfloat16, __nv_bfloat16, __nv_bfloat162>();
  check_moves_and_adds<float, cuda::std::complex<float>, thrust::complex<float>>();
  check_add<double, cuda::std::complex<double>, thrust::complex<double>, cuda::std::array<double, 3>>();
}

template <class Complex>
void check_complex_product() {
  run_alone(Complex(1, 2), [] MACHINE(Complex& z) {
    EXPECT(as::fetch_mul(&z, Complex(3, 4)) == Complex(1, 2));
    EXPECT(z == Complex(-5, 10));
  });
}

TEST_CASE("the toolkit's complex numbers do not multiply as vectors") {
  skip_without_machine();
  check_complex_product<cuda::std::complex<float>>();
  check_complex_product<thrust::complex<float>>();
#if MACHINE_HAS_16_BYTE_CAS
  check_complex_product<thrust::complex<double>>();
#endif
}
