// Thread block clusters, from compute capability 9.0.
#pragma once
#include "gapfill.cuh"

#if CAPABILITY >= 90

__device__ __forceinline__ int cluster_rank() {
#ifdef ON_HOST
  return host::machine->thread->cluster_rank;
#else
  int rank;
  asm("mov.u32 %0, %%cluster_ctarank;" : "=r"(rank));
  return rank;
#endif
}

// A barrier for the cluster that also orders its memory accesses. A block must pass one before
// others touch its shared memory, and must not return while they still may.
__device__ __forceinline__ void sync_cluster() {
#ifdef ON_HOST
  host::machine->sync_cluster();
#else
  asm volatile("barrier.cluster.arrive.release;\nbarrier.cluster.wait.acquire;" ::: "memory");
#endif
}

// The same place in the dynamic shared memory of the cluster's block `rank`.
template <class T>
__device__ __forceinline__ T* in_block(int rank, T* mine) {
#ifdef ON_HOST
  return (T*)((u8*)mine + (rank - cluster_rank()) * host::machine->shared_stride);
#else
  T* theirs;
  asm("mapa.u64 %0, %1, %2;" : "=l"(theirs) : "l"(mine), "r"(rank));
  return theirs;
#endif
}

#endif
