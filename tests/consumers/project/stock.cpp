#include <atomsmith/atomic.hpp>
#include <cstdio>

int main() {
  float greatest = 1.5F;
  const float old = atomsmith::fetch_max(&greatest, 4.0F);
  std::printf("%g %g\n", old, greatest);
}
