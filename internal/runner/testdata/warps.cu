// damage partial-warp: but lane 20 does not exist
// damage exited-lane: but lane 12 has exited
// damage own-lane: has mask 0x000ffffe, without its own lane 0
// damage lane-at-barrier: but lane 3 waits at a block barrier
// damage mixed-masks: but lane 1 waits at another operation, or with another mask
// damage outside-mask: wrong result
// damage width: has width 12, which is not a power of two

struct Seen {
  int index, up, down, butterfly, half_warp;
  double wide;
  unsigned ballot;
  bool any, all;
};

__global__ void shuffles(Seen *out, int width) {
  int id = threadIdx.y * blockDim.x + threadIdx.x, lane = id % warpSize;
  Seen &seen = out[id];
  seen.index = __shfl_sync(~0u, id, 11, width);
  seen.up = __shfl_up_sync(~0u, id, 3, width);
  seen.down = __shfl_down_sync(~0u, id, 3, width);
  seen.butterfly = __shfl_xor_sync(~0u, id, 9, width);
  seen.wide = __shfl_xor_sync(~0u, id + 1e-9, 1);
  if (lane < 16) seen.half_warp = __shfl_sync(0x0000ffff, id, 2);
  else seen.half_warp = __shfl_sync(0xffff0000, id, 17);
  seen.ballot = __ballot_sync(~0u, lane % 4 == 0);
  seen.any = __any_sync(~0u, id == 40);
  seen.all = __all_sync(~0u, id != 40);
}

__global__ void broadcast(int *out, unsigned mask, int source, unsigned exits, unsigned strays, unsigned loner) {
  if (threadIdx.x == exits) return;
  if (threadIdx.x == strays) __syncthreads();
  out[threadIdx.x] = __shfl_sync(threadIdx.x == loner ? 3 : mask, threadIdx.x, source);
}

void test() {
  Seen *seen = managed<Seen>(64);
  RUN(shape(1, dim3(8, 8)), shuffles, seen, damaged("width") ? 12 : 8);
  for (int id = 0; id < 64; id++) {
    EXPECT(seen[id].index == id / 8 * 8 + 3);
    EXPECT(seen[id].up == (id % 8 >= 3 ? id - 3 : id));
    EXPECT(seen[id].down == (id % 8 < 5 ? id + 3 : id));
    EXPECT(seen[id].butterfly == (id & 8 ? id ^ 9 : id));
    EXPECT(seen[id].wide == (id ^ 1) + 1e-9);
    EXPECT(seen[id].half_warp == id / 32 * 32 + (id & 16 ? 17 : 2));
    EXPECT(seen[id].ballot == 0x11111111);
    EXPECT(seen[id].any == (id >= 32) && seen[id].all == (id < 32));
  }

  int *out = managed<int>(20);
  unsigned mask = damaged("partial-warp") ? ~0u : damaged("own-lane") ? 0xffffe : 0xfffff, nobody = 99;
  RUN(shape(1, 20), broadcast, out, mask, damaged("outside-mask") ? 25 : 7, damaged("exited-lane") ? 12 : nobody,
      damaged("lane-at-barrier") ? 3 : nobody, damaged("mixed-masks") ? 1 : nobody);
  for (int i = 0; i < 20; i++) EXPECT(out[i] == 7);
}
