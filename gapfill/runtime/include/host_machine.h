// What the host's scheduler offers to a kernel that is compiled as host code.
#pragma once

struct dim3 {
  unsigned x, y, z;
};

namespace host {

struct Thread {
  dim3 thread_index, block_index;
  unsigned lane, cluster_rank;
  unsigned char* shared;  // the block's dynamic shared memory
  const void** lanes;     // where each lane of the warp shows a value to the others
};

struct Machine {
  Thread* thread;  // the one that is running
  dim3 block_size, grid_size;
  unsigned cluster_size;
  long shared_stride;  // between the shared memory of neighbouring blocks in a cluster

  // Waits for `threads` threads, or with 0 for the block. Returns how many of them voted.
  int (*sync_block)(int barrier, int threads, bool vote);
  void (*sync_warp)(unsigned mask);
  void (*sync_cluster)();
  void (*pause)();
};

}  // namespace host
