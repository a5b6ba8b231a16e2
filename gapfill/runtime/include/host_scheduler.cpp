// Runs a grid on one host thread. Each CUDA thread runs until it must wait for others, and then
// keeps its stack, a fibre, while they run. Threads that never wait share one fibre.
#define _XOPEN_SOURCE 700
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include <deque>
#include <map>
#include <vector>

#include "host_machine.h"

namespace {

constexpr size_t kStackBytes = 96 * 1024;
constexpr int kBarriers = 16;
constexpr long kMostIdlePauses = 20'000'000;

struct Geometry {
  dim3 grid, block;
  unsigned shared, cluster;
  unsigned together;  // how many blocks must run at once
};

struct Fibre {
  jmp_buf context;
};

struct Barrier {
  std::vector<Fibre*> waiting;
  int votes = 0, result = 0;
};

struct Warp {
  unsigned live;
  const void* lanes[32];
  std::map<unsigned, Barrier> barriers;  // by mask
};

struct Group {  // a block or a cluster
  size_t live;
  Barrier barrier;
};

struct Block : Group {
  dim3 index;
  Barrier named[kBarriers];
  std::vector<Warp> warps;
};

struct Running : host::Thread {
  Warp* warp;
  Block* block;
  Group* cluster;
};

struct alignas(1024) SharedPage {
  unsigned char bytes[1024];
};

host::Machine machine;
void (*run_thread)(host::Machine*, void**);
void** arguments;

std::vector<Block> blocks;  // those that are running
std::vector<Group> clusters;
std::vector<SharedPage> shared;
unsigned block_threads, started, finished, total;
long idle_pauses;

jmp_buf scheduler;
Fibre* fibre;  // the one that is running
std::deque<Fibre*> ready;
std::vector<Fibre*> spare;

Running& self() { return *static_cast<Running*>(machine.thread); }

dim3 unflatten(size_t flat, dim3 size) {
  return {unsigned(flat % size.x), unsigned(flat / size.x % size.y),
          unsigned(flat / size.x / size.y)};
}

void suspend() {
  host::Thread* thread = machine.thread;
  if (!_setjmp(fibre->context)) _longjmp(scheduler, 1);
  machine.thread = thread;
}

// Waiters wake in reverse, so that a missing barrier meets both orders of the threads.
void release(Barrier& barrier) {
  barrier.result = barrier.votes;
  barrier.votes = 0;
  ready.insert(ready.end(), barrier.waiting.rbegin(), barrier.waiting.rend());
  barrier.waiting.clear();
}

void arrive(Barrier& barrier, size_t expected) {
  idle_pauses = 0;
  if (barrier.waiting.size() + 1 == expected) return release(barrier);
  barrier.waiting.push_back(fibre);
  suspend();
}

int sync_block(int id, int threads, bool vote) {
  Block& block = *self().block;
  Barrier& barrier = threads ? block.named[id] : block.barrier;
  barrier.votes += vote;
  arrive(barrier, threads ? threads : block.live);
  return barrier.result;
}

void sync_warp(unsigned mask) {
  Warp& warp = *self().warp;
  arrive(warp.barriers[mask], __builtin_popcount(mask & warp.live));
}

void sync_cluster() { arrive(self().cluster->barrier, self().cluster->live); }

void pause_thread() {
  ++idle_pauses;
  ready.push_back(fibre);
  suspend();
}

// As on a GPU, no barrier waits for a thread that has returned.
void retire(Running& thread) {
  auto recheck = [](Barrier& barrier, size_t expected) {
    if (expected && barrier.waiting.size() == expected) release(barrier);
  };
  Warp& warp = *thread.warp;
  warp.live &= ~(1u << thread.lane);
  warp.lanes[thread.lane] = nullptr;
  for (auto& [mask, barrier] : warp.barriers) {
    recheck(barrier, __builtin_popcount(mask & warp.live));
  }
  recheck(thread.block->barrier, --thread.block->live);
  recheck(thread.cluster->barrier, --thread.cluster->live);
  ++finished;
}

void run_next_thread() {
  const unsigned block = started / block_threads, flat = started % block_threads;
  ++started;
  Running thread;
  thread.block = &blocks[block];
  thread.cluster = &clusters[block / machine.cluster_size];
  thread.warp = &thread.block->warps[flat / 32];
  thread.thread_index = unflatten(flat, machine.block_size);
  thread.block_index = thread.block->index;
  thread.lane = flat % 32;
  thread.cluster_rank = block % machine.cluster_size;
  thread.shared = shared.data()->bytes + block * machine.shared_stride;
  thread.lanes = thread.warp->lanes;
  machine.thread = &thread;
  run_thread(&machine, arguments);
  retire(thread);
}

void fibre_main() {
  for (;;) {
    while (started < total) run_next_thread();
    spare.push_back(fibre);
    suspend();
  }
}

// setcontext makes a system call, so it only starts a fibre; _longjmp does the switching.
[[noreturn]] void start_fibre() {
  static ucontext_t context;
  fibre = new Fibre;
  getcontext(&context);
  context.uc_stack.ss_sp = malloc(kStackBytes);
  context.uc_stack.ss_size = kStackBytes;
  makecontext(&context, fibre_main, 0);
  setcontext(&context);
  abort();
}

const char* run_blocks() {
  started = finished = idle_pauses = 0;
  _setjmp(scheduler);
  if (started < total) {
    if (spare.empty()) start_fibre();
    fibre = spare.back();
    spare.pop_back();
    _longjmp(fibre->context, 1);
  }
  if (finished == total) return nullptr;
  if (ready.empty()) return "threads wait at a barrier that others never reach";
  if (idle_pauses > kMostIdlePauses) return "threads wait for a value that is never written";
  fibre = ready.front();
  ready.pop_front();
  _longjmp(fibre->context, 1);
}

void reset(Block& block, dim3 index) {
  block.live = block_threads;
  block.index = index;
  block.warps.resize((block_threads + 31) / 32);
  for (Warp& warp : block.warps) warp.live = ~0u;
  if (block_threads % 32) block.warps.back().live = (1u << block_threads % 32) - 1;
}

}  // namespace

// Returns what went wrong, or null.
extern "C" const char* run_grid(decltype(run_thread) kernel, void** values,
                                const Geometry* launch) {
  const size_t pages = launch->shared / sizeof(SharedPage) + 1;
  const long stride = pages * sizeof(SharedPage);
  machine = {nullptr,    launch->block, launch->grid, launch->cluster, stride,
             sync_block, sync_warp,     sync_cluster, pause_thread};
  run_thread = kernel;
  arguments = values;
  block_threads = launch->block.x * launch->block.y * launch->block.z;
  total = block_threads * launch->together;
  ready.clear();
  blocks.assign(launch->together, {});
  shared.resize(pages * launch->together);

  const size_t count = size_t(launch->grid.x) * launch->grid.y * launch->grid.z;
  for (size_t first = 0; first < count; first += launch->together) {
    for (size_t i = 0; i < blocks.size(); ++i) reset(blocks[i], unflatten(first + i, launch->grid));
    clusters.assign(launch->together / launch->cluster, {size_t(block_threads) * launch->cluster});
    memset(shared.data(), 0xFF, shared.size() * sizeof(SharedPage));
    if (const char* fault = run_blocks()) return fault;
    for (size_t i = 0; i < blocks.size(); ++i) {
      const unsigned char* memory = shared[i * pages].bytes;
      for (long at = launch->shared; at < machine.shared_stride; ++at) {
        if (memory[at] != 0xFF) return "a thread wrote beyond the block's shared memory";
      }
    }
  }
  return nullptr;
}
