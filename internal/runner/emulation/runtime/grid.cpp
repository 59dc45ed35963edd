// Which block runs next. An ordinary launch has one block on the GPU at a time, the fewest that CUDA
// promises. In a cooperative launch, a block whose threads can only sleep makes way for the others.
#include "block.h"

namespace irls_emulation {

static const Launch *grid_launch;
static BlockOrder block_order;
static Block *first_in_line, *last_in_line;
static size_t line_length;

size_t blocks_waiting() { return line_length; }

static Block *new_block() {
  Block *block = zeroed<Block>(1);
  block->size = blockDim.x * blockDim.y * blockDim.z;
  block->warp_count = (block->size + 31) / 32;
  block->threads = zeroed<Thread>(32 * block->warp_count);
  block->warps = zeroed<Warp>(block->warp_count);
  for (unsigned i = 0; i < block->size; i++) {
    block->threads[i].index = {i % blockDim.x, i / blockDim.x % blockDim.y, i / blockDim.x / blockDim.y};
    block->warps[i / 32].lanes = block->threads + i / 32 * 32;
    block->warps[i / 32].present |= 1u << i % 32;
  }
  block->synchronized = true; // Shared memory holds what another block left.
  return block;
}

static void delete_block(Block *block) {
  for (unsigned i = 0; i < block->size; i++) free(block->threads[i].copies.items);
  free(block->threads);
  free(block->warps);
  free(block->shared_memory);
  free(block);
}

static Block *start_next_in(Block *block) {
  if (block->synchronized) reset_shared_memory(grid_launch->config.dynamicSmemBytes);
  block->blocks_before = block_order.blocks_visited();
  uint64_t linear = block_order.next();
  block->index = {unsigned(linear % gridDim.x), unsigned(linear / gridDim.x % gridDim.y), unsigned(linear / gridDim.x / gridDim.y)};
  block->barriers_passed = block->turn = 0;
  block->synchronized = false;
  blockIdx = block->index;
  return block;
}

static Block *resume_first_in_line() {
  Block *block = first_in_line;
  if (!block) return nullptr;
  first_in_line = block->next_in_line;
  line_length--;
  restore_shared_memory(block->shared_memory);
  blockIdx = block->index;
  return block;
}

Block *begin_grid(const Launch &launch) {
  grid_launch = &launch;
  gridDim = launch.config.gridDim;
  blockDim = launch.config.blockDim;
  block_order = BlockOrder(uint64_t(gridDim.x) * gridDim.y * gridDim.z);
  return start_next_in(new_block());
}

Block *finish_block(Block *block) {
  if (!block_order.done()) return start_next_in(block);
  delete_block(block);
  return resume_first_in_line();
}

Block *suspend_block(Block *block) {
  if (!grid_launch->cooperative) return block;
  save_shared_memory(block->shared_memory);
  block->next_in_line = nullptr;
  (first_in_line ? last_in_line->next_in_line : first_in_line) = block;
  last_in_line = block;
  line_length++;
  return block_order.done() ? resume_first_in_line() : start_next_in(new_block());
}

} // namespace irls_emulation
