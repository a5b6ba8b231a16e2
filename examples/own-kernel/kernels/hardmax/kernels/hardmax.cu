#include "gapfill.cuh"

// One thread a row of `length` elements, which lie `stride` apart.
template <class T>
__global__ void hardmax_kernel(const T* x, T* y, i64 rows, i64 length, i64 stride) {
  const i64 row = i64(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const i64 start = row / stride * length * stride + row % stride;
  i64 best = 0;
  for (i64 i = 1; i < length; ++i) {
    if (x[start + i * stride] > x[start + best * stride]) best = i;
  }
  for (i64 i = 0; i < length; ++i) y[start + i * stride] = T(i == best);
}
