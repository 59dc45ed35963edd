package translate

import "irls/internal/ir"

// The rules for hand-scheduled kernels and their launches.
func init() {
	addRules(map[string]rule{
		"gpu.launch":          {(*frame).launch, wall, onHost},
		"gpu.launch_func":     {(*frame).launchFunc, wall, onHost},
		"gpu.alloc":           {(*frame).gpuAlloc, passive, onHost},
		"gpu.dealloc":         {(*frame).gpuDealloc, wall, onHost},
		"gpu.memcpy":          {(*frame).memcpy, wall, onHost},
		"gpu.memset":          {(*frame).memset, wall, onHost},
		"gpu.wait":            {(*frame).wait, wall, onHost},
		"gpu.host_register":   {func(*frame, *ir.Op) {}, passive, onHost},
		"gpu.host_unregister": {func(*frame, *ir.Op) {}, passive, onHost},
		"gpu.thread_id":       {(*frame).coordinate, passive, inLaunch},
		"gpu.block_id":        {(*frame).coordinate, passive, inLaunch},
		"gpu.block_dim":       {(*frame).coordinate, passive, inLaunch},
		"gpu.grid_dim":        {(*frame).coordinate, passive, inLaunch},
		"gpu.lane_id":         {(*frame).coordinate, passive, inLaunch},
		"gpu.global_id":       {(*frame).globalID, passive, inLaunch},
		"gpu.barrier":         {(*frame).barrier, wall, inLaunch},
		"gpu.subgroup_id":     {(*frame).subgroupPosition, passive, inLaunch},
		"gpu.subgroup_size":   {(*frame).subgroupPosition, passive, inLaunch},
		"gpu.num_subgroups":   {(*frame).subgroupPosition, passive, inLaunch},
		"gpu.all_reduce":      {(*frame).groupReduce, wall, inLaunch},
		"gpu.subgroup_reduce": {(*frame).groupReduce, wall, inLaunch},
		"gpu.shuffle":         {(*frame).shuffle, wall, inLaunch},
		"gpu.rotate":          {(*frame).rotate, wall, inLaunch},
		"gpu.printf":          {(*frame).printf, wall, buffers},
		"cf.assert":           {(*frame).assertion, wall, buffers},

		"gpu.set_default_device":    {(*frame).setDefaultDevice, wall, onHost},
		"gpu.dynamic_shared_memory": {(*frame).dynamicShared, passive, inLaunch},
		"gpu.subgroup_broadcast":    {(*frame).subgroupBroadcast, wall, inLaunch},
		"memref.atomic_rmw":         {(*frame).atomic, wall, buffers},
		"memref.generic_atomic_rmw": {(*frame).genericAtomic, wall, buffers},
	})
	terminators["memref.atomic_yield"] = true
}
