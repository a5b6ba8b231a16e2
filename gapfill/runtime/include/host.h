// CUDA's keywords and built-in functions for a host compiler. It includes no system header, which
// keeps each compile short.
#pragma once
#include "host_machine.h"
#include "host_math.h"

#define ON_HOST 1
#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __noinline__
#define __grid_constant__
#define __constant__ const
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
// One copy serves every block, so blocks that run together (in a cluster or a cooperative launch)
// may use only dynamic shared memory.
#define __shared__ static

#define threadIdx (host::machine->thread->thread_index)
#define blockIdx (host::machine->thread->block_index)
#define blockDim (host::machine->block_size)
#define gridDim (host::machine->grid_size)

namespace host {

static Machine* machine;

inline unsigned lane() { return machine->thread->lane; }

// Shows `mine` to the lanes in `mask`, and returns what `read(of)` makes of their values, where
// `of(lane)` is that lane's value.
template <class T, class Read>
auto exchange(unsigned mask, const T& mine, Read read) {
  const void** lanes = machine->thread->lanes;
  lanes[lane()] = &mine;
  machine->sync_warp(mask);
  auto result = read([&](unsigned other) -> const T& {
    return mask >> other & 1 && lanes[other] ? *static_cast<const T*>(lanes[other]) : mine;
  });
  machine->sync_warp(mask);
  return result;
}

// Folds the value of each live lane in `mask` into `result`.
template <class R, class T, class Fold>
R fold(unsigned mask, const T& mine, R result, Fold step) {
  return exchange(mask, mine, [&](auto of) {
    for (unsigned other = 0; other < 32; ++other) {
      const bool is_live = mask >> other & 1 && machine->thread->lanes[other];
      if (is_live) result = step(result, of(other), other);
    }
    return result;
  });
}

template <class T>
struct Same {
  using type = T;
};

template <class... Parameters>
int parameter_size(void (*)(Parameters...), unsigned index) {
  const int sizes[] = {int(sizeof(Parameters))..., 0};
  return sizes[index];
}

template <class Kernel, class... Done>
void call(Kernel kernel, void (*)(), void**, Done&... done) {
  kernel(done...);
}

template <class Kernel, class Next, class... Rest, class... Done>
void call(Kernel kernel, void (*)(Next, Rest...), void** values, Done&... done) {
  void (*rest)(Rest...) = nullptr;
  call(kernel, rest, values + 1, done..., *static_cast<Next*>(*values));
}

}  // namespace host

#define EXPORT_KERNEL(...)                                                                 \
  extern "C" __attribute__((visibility("default"))) int parameter_size(unsigned index) {   \
    return host::parameter_size(&__VA_ARGS__, index);                                      \
  }                                                                                        \
  extern "C" __attribute__((visibility("default"))) void run_thread(host::Machine* machine, \
                                                                    void** values) {       \
    host::machine = machine;                                                               \
    host::call(&__VA_ARGS__, &__VA_ARGS__, values);                                        \
  }

// Barriers

inline int __syncthreads_count(int vote) { return host::machine->sync_block(0, 0, vote); }
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
inline void __syncthreads() { __syncthreads_count(0); }
inline void __syncwarp(unsigned mask = ~0u) { host::machine->sync_warp(mask); }
inline void __threadfence() {}
inline void __threadfence_block() {}

// Warps

template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
  const unsigned from = (host::lane() & -width) | (source & (width - 1));
  return host::exchange(mask, value, [&](auto of) { return of(from); });
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32) {
  const unsigned lane = host::lane(), from = lane ^ flip;
  return __shfl_sync(mask, value, from / width > lane / width ? lane : from);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned by, int width = 32) {
  const unsigned lane = host::lane();
  return __shfl_sync(mask, value, lane % width >= by ? lane - by : lane);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned by, int width = 32) {
  const unsigned lane = host::lane();
  return __shfl_sync(mask, value, lane % width + by < width ? lane + by : lane);
}

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  return host::fold(mask, value, 0u, [&](unsigned all, T other, unsigned lane) {
    return all | unsigned(other == value) << lane;
  });
}

inline unsigned __ballot_sync(unsigned mask, int vote) {
  return host::fold(mask, vote, 0u, [](unsigned all, int other, unsigned lane) {
    return all | unsigned(other != 0) << lane;
  });
}

inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

#if CAPABILITY >= 80
#define WARP_REDUCTION(name, start, combined)                                               \
  template <class T>                                                                        \
  T __reduce_##name##_sync(unsigned mask, T value) {                                        \
    return host::fold(mask, value, T(start), [](T a, T b, unsigned) { return combined; });  \
  }
WARP_REDUCTION(add, 0, a + b)
WARP_REDUCTION(min, value, min(a, b))
WARP_REDUCTION(max, value, max(a, b))
WARP_REDUCTION(and, value, a & b)
WARP_REDUCTION(or, value, a | b)
#endif

// Memory. One thread runs at a time, so every access is atomic.

#define ATOMIC(name, updated)                                    \
  template <class T>                                             \
  T atomic##name(T* at, typename host::Same<T>::type value) {    \
    const T old = *at;                                           \
    *at = updated;                                               \
    return old;                                                  \
  }
ATOMIC(Add, old + value)
ATOMIC(Sub, old - value)
ATOMIC(Min, min(old, value))
ATOMIC(Max, max(old, value))
ATOMIC(And, old & value)
ATOMIC(Or, old | value)
ATOMIC(Xor, old ^ value)
ATOMIC(Exch, value)
ATOMIC(Inc, old >= value ? 0 : old + 1)

template <class T>
T atomicCAS(T* at, typename host::Same<T>::type expected, typename host::Same<T>::type value) {
  return atomicExch(at, *at == expected ? value : *at);
}

#define VECTORS(name, T)                                   \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };     \
  struct __align__(16) name##4 { T x, y, z, w; };          \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
VECTORS(int, int)
VECTORS(uint, unsigned)
VECTORS(float, float)

template <class T> T __ldg(const T* at) { return *at; }
template <class T> T __ldcg(const T* at) { return *at; }
template <class T> T __ldcs(const T* at) { return *at; }
template <class T> void __stcg(T* at, T value) { *at = value; }
template <class T> void __stcs(T* at, T value) { *at = value; }
