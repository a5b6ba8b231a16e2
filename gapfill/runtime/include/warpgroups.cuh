// The matrix instructions of compute capability 9.0, which four warps issue together and which read
// both operands from shared memory, and the layout of those operands.
#pragma once
#include "tensor_cores.cuh"

// A tile's rows hold 128 bytes along K, as eight chunks. They are swizzled, so that one chunk of
// eight neighbouring rows covers every bank.
constexpr int kChunkBytes = 16, kRowChunks = 8, kRowBytes = kRowChunks * kChunkBytes;
constexpr int kTileAlignment = 8 * kRowBytes;

__device__ __forceinline__ int swizzled(int row, int chunk) {
  return row * kRowBytes + (chunk ^ row % 8) * kChunkBytes;
}

// The first place in dynamic shared memory where a tile may begin.
__device__ __forceinline__ u8* first_tile() {
#if !defined(ON_HOST) && CAPABILITY == 90
  return shared_memory() + -shared_address(shared_memory()) % kTileAlignment;
#else
  return shared_memory();
#endif
}

#if CAPABILITY == 90

// Each thread calls this between writing to a tile and the barrier before the tile's product.
__device__ __forceinline__ void publish_tiles() {
#ifndef ON_HOST
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#endif
}

#ifndef ON_HOST
__device__ __forceinline__ u64 tile_descriptor(const u8* tile) {
  constexpr u64 kSwizzle128 = 1ull << 62, kRowGroupStride = u64(kTileAlignment / 16) << 32;
  return kSwizzle128 | kRowGroupStride | 1 << 16 | shared_address(tile) % (1 << 18) / 16;
}

// The descriptors are operands 0 and 1, so that each list of sums extends the one before.
#define LIST_16 "%2, %3, %4, %5, %6, %7, %8, %9"
#define LIST_32 LIST_16 ", %10, %11, %12, %13, %14, %15, %16, %17"
#define LIST_48 LIST_32 ", %18, %19, %20, %21, %22, %23, %24, %25"
#define LIST_64 LIST_48 ", %26, %27, %28, %29, %30, %31, %32, %33"
#define LIST_96 \
  LIST_64 ", %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49"
#define LIST_128 \
  LIST_96 ", %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65"
#define LIST_192                                                                              \
  LIST_128 ", %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81" \
           ", %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97"
#define LIST_256                                                                            \
  LIST_192 ", %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110"   \
           ", %111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123" \
           ", %124, %125, %126, %127, %128, %129"
#define SUMS_8(i) "+f"(d[i][0]), "+f"(d[i][1]), "+f"(d[i][2]), "+f"(d[i][3])
#define SUMS_16(i) SUMS_8(i), SUMS_8(i + 1)
#define SUMS_32(i) SUMS_16(i), SUMS_16(i + 2)
#define SUMS_48(i) SUMS_32(i), SUMS_16(i + 4)
#define SUMS_64(i) SUMS_32(i), SUMS_32(i + 4)
#define SUMS_96(i) SUMS_64(i), SUMS_32(i + 8)
#define SUMS_128(i) SUMS_64(i), SUMS_64(i + 8)
#define SUMS_192(i) SUMS_128(i), SUMS_64(i + 16)
#define SUMS_256(i) SUMS_128(i), SUMS_128(i + 16)
#define WGMMA(n, form, transposes)                                            \
  asm volatile("wgmma.mma_async.sync.aligned.m64n" #n form " {" LIST_##n "}," \
               " %0, %1, 1, 1, 1" transposes ";"                              \
               : "+l"(a), "+l"(b), SUMS_##n(0)::"memory")
#define DEFINE_WGMMA(n)                                                         \
  template <class T>                                                            \
  __device__ __forceinline__ void wgmma(float (&d)[n / 8][4], u64 a, u64 b) {   \
    if constexpr (is_same<T, f16>) WGMMA(n, "k16.f32.f16.f16", ", 0, 0");       \
    else if constexpr (is_same<T, bf16>) WGMMA(n, "k16.f32.bf16.bf16", ", 0, 0"); \
    else WGMMA(n, "k8.f32.tf32.tf32", "");                                      \
  }
DEFINE_WGMMA(16) DEFINE_WGMMA(32) DEFINE_WGMMA(48) DEFINE_WGMMA(64)
DEFINE_WGMMA(96) DEFINE_WGMMA(128) DEFINE_WGMMA(192) DEFINE_WGMMA(256)
#endif

// Starts d (64 x 8 N) += a b', for a tile `a` of 64 rows and a tile `b` of 8 N. Floats are read as
// TF32. Each of the four warps holds 16 rows of d, as N fragments in the layout of `mma`.
template <class T, int N>
__device__ __forceinline__ void start_tile_product(float (&d)[N][4], const u8* a, const u8* b) {
#ifdef ON_HOST
  constexpr int kPerChunk = kChunkBytes / sizeof(T), K = kRowChunks * kPerChunk;
  auto widen = [](const u8* tile, int row, float (&values)[K]) {
    for (int k = 0; k < K; ++k) {
      const T value = ((const T*)(tile + swizzled(row, k / kPerChunk)))[k % kPerChunk];
      if constexpr (is_half<T>) values[k] = float(value);
      else values[k] = bit_cast<float>(bit_cast<u32>(value) & ~0x1FFF);
    }
  };
  const int lane = host::lane(), first_row = threadIdx.x / kWarp % 4 * 16 + lane / 4;
  float rows[2][K], column[K];
  for (int i = 0; i < 2; ++i) widen(a, first_row + 8 * i, rows[i]);
  for (int j = 0; j < 2 * N; ++j) {
    widen(b, j / 2 * 8 + lane % 4 * 2 + j % 2, column);
    for (int i = 0; i < 2; ++i) {
      for (int k = 0; k < K; ++k) d[j / 2][2 * i + j % 2] += rows[i][k] * column[k];
    }
  }
#else
  const u64 first_a = tile_descriptor(a), first_b = tile_descriptor(b);
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int chunk = 0; chunk < kRowChunks; chunk += 2) wgmma<T>(d, first_a + chunk, first_b + chunk);
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
#endif
}

// Waits until at most `Pending` products are unfinished. With none left, `d` may be read.
template <int Pending, int N>
__device__ __forceinline__ void wait_for_tile_products(float (&d)[N][4]) {
#ifndef ON_HOST
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Pending) : "memory");
  if constexpr (Pending == 0) {
#pragma unroll
    for (int i = 0; i < N; ++i) asm volatile("" : SUMS_8(i)::"memory");
  }
#endif
}

#endif
