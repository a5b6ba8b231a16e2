// Kernels that use each feature that the host emulates. The same tests pass on a GPU.
#include "clusters.cuh"
#include "tensor_cores.cuh"

__global__ void reverse(const int* in, int* out) {
  __shared__ int tile[96];
  tile[threadIdx.x] = in[blockIdx.x * 96 + threadIdx.x];
  __syncthreads();
  out[blockIdx.x * 96 + threadIdx.x] = tile[95 - threadIdx.x];
}

__global__ void warps(const int* in, int* out) {
  const int mine = in[threadIdx.x];
  int* to = out + 7 * threadIdx.x;
  to[0] = __shfl_sync(kAllLanes, mine, 3, 8);
  to[1] = __shfl_xor_sync(kAllLanes, mine, 5);
  to[2] = __shfl_up_sync(kAllLanes, mine, 2);
  to[3] = __shfl_down_sync(kAllLanes, mine, 2, 16);
  to[4] = __ballot_sync(kAllLanes, mine & 1);
  to[5] = __match_any_sync(kAllLanes, mine);
  to[6] = __syncthreads_count(mine & 1);
}

// The last block to finish publishes the counts, and leaves the counters at zero.
__global__ void histogram(const int* in, u32* counters, int* out) {
  atomicAdd(counters + in[blockIdx.x * blockDim.x + threadIdx.x], 1);
  __threadfence();
  __syncthreads();
  if (threadIdx.x || atomicInc(counters + 8, gridDim.x - 1) != gridDim.x - 1) return;
  for (int bin = 0; bin < 8; ++bin) out[bin] = atomicExch(counters + bin, 0);
}

// Each block waits for the one after it.
__global__ void relay(u32* counters, int* out) {
  const u32 turn = gridDim.x - 1 - blockIdx.x;
  while (atomicAdd(counters, 0) != turn) let_others_run();
  out[blockIdx.x] = atomicInc(counters, gridDim.x - 1);
}

__global__ void deadlock() {
  if (threadIdx.x) __syncthreads();
  else __syncwarp();
}

template <class Index>
__global__ void divide(const Index* in, Divider<Index> by, Index* out) {
  out[threadIdx.x] = by.quotient(in[threadIdx.x]);
}

template <class Half>
__global__ void round_trip(const float* in, Half* out, float* back) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = Half(in[i]);
  back[i] = float(out[i]);
}

#if CAPABILITY >= 90
__global__ void rotate(const int* in, int* out) {
  int* mine = shared_memory<int>();
  *mine = in[blockIdx.x];
  sync_cluster();
  out[blockIdx.x] = *in_block((cluster_rank() + 1) % 4, mine);
  sync_cluster();
}

// out (16 x 8) = a (16 x K) times the transpose of b (16 x K), of which 8 rows are used.
template <class T, bool Transposed>
__global__ void product(const T* a, const T* b, float* out) {
  const int lane = threadIdx.x;
  uint4* tiles = shared_memory<uint4>();
  copy_async<16>(tiles + lane, reinterpret_cast<const uint4*>(a) + lane);
  copy_async<16>(tiles + 32 + lane, reinterpret_cast<const uint4*>(b) + lane);
  commit_copies();
  wait_for_copies<0>();
  __syncwarp();
  u32 x[4], y[4];
  load_matrices(x, tiles + lane % 16 * 2 + lane / 16);
  load_matrices<Transposed>(y, tiles + 32 + lane % 16 * 2 + lane / 16);
  float d[4] = {};
  mma<T>(d, x, {y[0], y[Transposed ? 1 : 2]});
  for (int i = 0; i < 4; ++i) out[(lane / 4 + i / 2 * 8) * 8 + lane % 4 * 2 + i % 2] = d[i];
}
#endif
