// What every kernel may use, on a GPU and on the host. CAPABILITY is the compute capability that
// the kernel is compiled for, such as 90, and ON_HOST is defined for the host.
#pragma once
#include "types.cuh"

constexpr int kWarp = 32;
constexpr u32 kAllLanes = 0xFFFFFFFF;

// Divides numbers that are not negative by a divisor known at launch. `Index.divider` makes one.
template <class Index>
struct Divider {
  using Word = Unsigned<sizeof(Index)>;
  Index divisor;
  Word magic;
  int shift;

  __device__ __forceinline__ Index quotient(Index n) const {
    if constexpr (sizeof(Index) == 4) return (__umulhi(n, magic) + Word(n)) >> shift;
    else return (__umul64hi(n, magic) + Word(n)) >> shift;
  }

  // Returns the remainder, and leaves the quotient in `n`.
  __device__ __forceinline__ Index split(Index& n) const {
    const Index whole = n;
    n = quotient(whole);
    return whole - n * divisor;
  }
};

// N neighbouring elements, which move in accesses of up to 16 bytes. N is a power of two.
template <class T, int N>
struct alignas(sizeof(T) * N < 16 ? sizeof(T) * N : 16) Vector {
  T at[N];
  __device__ __forceinline__ T& operator[](int i) { return at[i]; }
  __device__ __forceinline__ const T& operator[](int i) const { return at[i]; }
};

// The same bytes as whole words. The compiler may split a copy of small elements, but not of these.
template <int Bytes>
using Words = Vector<Unsigned<(Bytes < 4 ? Bytes : 4)>, (Bytes + 3) / 4>;

template <int N, class T>
__device__ __forceinline__ Vector<T, N> load(const T* from) {
  const auto words = *reinterpret_cast<const Words<sizeof(T) * N>*>(from);
  return bit_cast<Vector<T, N>>(words);
}

// Like `load`, for memory that is not needed again: the caches give it up first.
template <int Bytes>
__device__ __forceinline__ Words<Bytes> load_once(const void* from) {
#ifndef ON_HOST
  if constexpr (Bytes == 16) {
    Words<16> words;
    asm volatile("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "l"(from));
    return words;
  }
#endif
  return *static_cast<const Words<Bytes>*>(from);
}

// 16 bytes at any address. `read` only starts the loads, so that many can be in flight.
struct Unaligned {
  using Pair = Vector<u32, 2>;
  static constexpr int kMargin = sizeof(Pair);  // the most bytes that are read on either side
  Pair pairs[3];

  __device__ __forceinline__ void read(const void* from) {
    const auto* aligned = (const Pair*)((const u8*)from - u64(from) % sizeof(Pair));
#pragma unroll
    for (int i = 0; i < 3; ++i) pairs[i] = aligned[i];
  }

  __device__ __forceinline__ Words<16> words(const void* from) const {
    auto aligned = [&](int i) { return pairs[i / 2][i % 2]; };
    auto word = [&](int i) { return u64(from) & 4 ? aligned(i + 1) : aligned(i); };
    Words<16> whole;
#pragma unroll
    for (int i = 0; i < 4; ++i) whole[i] = __funnelshift_r(word(i), word(i + 1), 8 * u64(from));
    return whole;
  }
};

template <class T, int N>
__device__ __forceinline__ void store(T* to, const Vector<T, N>& values) {
  *reinterpret_cast<Words<sizeof(T) * N>*>(to) = bit_cast<Words<sizeof(T) * N>>(values);
}

// Asks for the memory at an address to be brought into L2. The address need not be valid.
__device__ __forceinline__ void prefetch(const void* at) {
#ifndef ON_HOST
  asm volatile("prefetch.global.L2 [%0];" ::"l"(at));
#endif
}

// The launch's dynamic shared memory.
template <class T = u8>
__device__ __forceinline__ T* shared_memory() {
#ifdef ON_HOST
  return reinterpret_cast<T*>(host::machine->thread->shared);
#else
  extern __shared__ __align__(128) u8 dynamic_shared_memory[];
  return reinterpret_cast<T*>(dynamic_shared_memory);
#endif
}

// Every loop that waits for another thread's write must call this, so that the host can run it.
__device__ __forceinline__ void let_others_run() {
#ifdef ON_HOST
  host::machine->pause();
#endif
}

// A barrier, numbered 1 to 15, for some of the block's warps.
__device__ __forceinline__ void sync_threads(int barrier, int threads) {
#ifdef ON_HOST
  host::machine->sync_block(barrier, threads, false);
#else
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
#endif
}

// A kernel that is launched `early` calls this before it touches what the previous launch writes.
__device__ __forceinline__ void wait_for_previous_launch() {
#if !defined(ON_HOST) && CAPABILITY >= 90
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Lets a following `early` launch start, once every block has called this or returned.
__device__ __forceinline__ void allow_next_launch() {
#if !defined(ON_HOST) && CAPABILITY >= 90
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}
