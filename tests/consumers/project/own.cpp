#include <cstdio>
#include <mine/atomic.hpp>

int main() {
  int sum = 2;
  const int old = mine::fetch_add(&sum, 3);
  std::printf("%d %d\n", old, sum);
}
