// Warp-level matrix instructions and asynchronous copies, from compute capability 8.0. The host
// computes the same results from the same fragment layouts, which are those of the PTX manual.
#pragma once
#include "gapfill.cuh"

#if CAPABILITY >= 80

#ifndef ON_HOST
__device__ __forceinline__ u32 shared_address(const void* at) {
  return u32(__cvta_generic_to_shared(at));
}
#endif

// The nearest TF32 value. The matrix instruction itself would truncate.
__device__ __forceinline__ u32 to_tf32(float value) {
#ifdef ON_HOST
  return isfinite(value) ? (bit_cast<u32>(value) + 0x1000) & ~0x1FFF : bit_cast<u32>(value);
#else
  u32 rounded;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(value));
  return rounded;
#endif
}

// d (16 x 8) += a (16 x K) b (K x 8), where K is 16 for half types and 8 for float, read as TF32.
// A register holds one word along K. With g = lane / 4 and t = lane % 4:
//   a[i] is row g + 8 (i % 2), word t + 4 (i / 2);  b[i] is column g, word t + 4 i;
//   d[i] is row g + 8 (i / 2), column 2 t + i % 2.
template <class T>
__device__ __forceinline__ void mma(float (&d)[4], const u32 (&a)[4], const u32 (&b)[2]) {
#ifdef ON_HOST
  constexpr int kPerWord = 4 / sizeof(T);
  struct { float a[4][kPerWord], b[2][kPerWord]; } mine;
  auto widen = [](u32 word, float (&values)[kPerWord]) {
    const auto parts = bit_cast<Vector<T, kPerWord>>(is_half<T> ? word : word & ~0x1FFF);
    for (int i = 0; i < kPerWord; ++i) values[i] = float(parts[i]);
  };
  for (int i = 0; i < 4; ++i) widen(a[i], mine.a[i]);
  for (int i = 0; i < 2; ++i) widen(b[i], mine.b[i]);
  const int g = host::lane() / 4, t = host::lane() % 4;
  host::exchange(kAllLanes, mine, [&](auto of) {
    for (int i = 0; i < 4; ++i) {
      for (int word = 0; word < 8; ++word) {
        const float* x = of(4 * g + word % 4).a[i / 2 + word / 4 * 2];
        const float* y = of(4 * (2 * t + i % 2) + word % 4).b[word / 4];
        for (int k = 0; k < kPerWord; ++k) d[i] += x[k] * y[k];
      }
    }
    return 0;
  });
#else
#define MMA(shape, type)                                                          \
  asm("mma.sync.aligned." shape ".row.col.f32." type "." type ".f32 "             \
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"           \
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])                            \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
  if constexpr (is_same<T, f16>) MMA("m16n8k16", "f16");
  else if constexpr (is_same<T, bf16>) MMA("m16n8k16", "bf16");
  else MMA("m16n8k8", "tf32");
#undef MMA
#endif
}

// Loads four 8 x 8 matrices of 16-bit values from shared memory. Lane l points at row l % 8 of
// matrix l / 8, and gets word l % 4 of row l / 4 of each matrix, or of its transpose.
template <bool Transpose = false>
__device__ __forceinline__ void load_matrices(u32 (&to)[4], const void* row) {
#ifdef ON_HOST
  const int g = host::lane() / 4, t = host::lane() % 4;
  host::exchange(kAllLanes, load<8>(static_cast<const u16*>(row)), [&](auto of) {
    for (int i = 0; i < 4; ++i) {
      auto at = [&](int k) { return Transpose ? of(8 * i + k)[g] : of(8 * i + g)[k]; };
      to[i] = at(2 * t) | u32(at(2 * t + 1)) << 16;
    }
    return 0;
  });
#else
#define LDMATRIX(form)                                                                     \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" form ".shared.b16 {%0, %1, %2, %3}, [%4];"  \
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])                        \
               : "r"(shared_address(row))                                                  \
               : "memory")
  if constexpr (Transpose) LDMATRIX(".trans");
  else LDMATRIX("");
#undef LDMATRIX
#endif
}

// Starts a copy of 4, 8 or 16 bytes from global to shared memory. Unless `valid`, it writes zeros
// and reads nothing.
template <int Bytes>
__device__ __forceinline__ void copy_async(void* to, const void* from, bool valid = true) {
#ifdef ON_HOST
  using Chunk = Words<Bytes>;
  *static_cast<Chunk*>(to) = valid ? *static_cast<const Chunk*>(from) : Chunk{};
#else
#define COPY(cache)                                                       \
  asm volatile("cp.async." cache ".shared.global [%0], [%1], %2, %3;"     \
               ::"r"(shared_address(to)), "l"(from), "n"(Bytes), "r"(valid ? Bytes : 0) : "memory")
  if constexpr (Bytes == 16) COPY("cg");
  else COPY("ca");
#undef COPY
#endif
}

// Closes a group of this thread's copies.
__device__ __forceinline__ void commit_copies() {
#ifndef ON_HOST
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits until at most `Pending` of this thread's groups are unfinished.
template <int Pending>
__device__ __forceinline__ void wait_for_copies() {
#ifndef ON_HOST
  asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
#endif
}

#endif
