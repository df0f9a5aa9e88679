// The one intrinsic of MSVC that the library calls, with its effect on a single thread.
#pragma once

inline unsigned char _InterlockedCompareExchange128(volatile long long* object, long long high, long long low,
                                                    long long* expected) {
  const bool equal = object[0] == expected[0] && object[1] == expected[1];
  expected[0] = object[0];
  expected[1] = object[1];
  if (equal) {
    object[0] = low;
    object[1] = high;
  }
  return equal ? 1 : 0;
}
