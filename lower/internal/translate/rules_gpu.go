package translate

import (
	"irls/internal/ir"
	"irls/internal/kir"
)

// The rules for hand-scheduled kernels and their launches.
func init() {
	addRules(map[string]rule{
		"gpu.launch":             {ordered((*frame).launch), wall, onHost},
		"gpu.launch_func":        {ordered((*frame).launchFunc), wall, onHost},
		"gpu.alloc":              {ordered((*frame).gpuAlloc), passive, onHost},
		"gpu.dealloc":            {ordered((*frame).gpuDealloc), wall, onHost},
		"gpu.memcpy":             {ordered((*frame).memcpy), wall, onHost},
		"gpu.memset":             {ordered((*frame).memset), wall, onHost},
		"gpu.wait":               {ordered((*frame).wait), wall, onHost},
		"gpu.set_default_device": {(*frame).setDefaultDevice, wall, onHost},
		"gpu.host_register":      {func(*frame, *ir.Op) {}, passive, onHost},
		"gpu.host_unregister":    {func(*frame, *ir.Op) {}, passive, onHost},

		"gpu.printf":                {(*frame).printf, wall, buffers},
		"cf.assert":                 {(*frame).assertion, wall, buffers},
		"memref.atomic_rmw":         {(*frame).atomic, wall, buffers},
		"memref.generic_atomic_rmw": {(*frame).genericAtomic, wall, buffers},
	})
	for name, run := range map[string]func(*frame, *ir.Op){
		"gpu.thread_id": (*frame).coordinate, "gpu.block_id": (*frame).coordinate, "gpu.lane_id": (*frame).coordinate,
		"gpu.block_dim": (*frame).coordinate, "gpu.grid_dim": (*frame).coordinate, "gpu.global_id": (*frame).globalID,
		"gpu.subgroup_id": (*frame).subgroupPosition, "gpu.subgroup_size": (*frame).subgroupPosition, "gpu.num_subgroups": (*frame).subgroupPosition,
		"gpu.dynamic_shared_memory": (*frame).dynamicShared,
	} {
		rules[name] = rule{run, passive, inLaunch}
	}
	for name, run := range map[string]func(*frame, *ir.Op){
		"gpu.barrier": (*frame).barrier, "gpu.all_reduce": (*frame).groupReduce, "gpu.subgroup_reduce": (*frame).groupReduce,
		"gpu.shuffle": (*frame).shuffle, "gpu.rotate": (*frame).rotate, "gpu.subgroup_broadcast": (*frame).subgroupBroadcast,

		"gpu.subgroup_mma_load_matrix":          (*frame).loadMatrix,
		"gpu.subgroup_mma_store_matrix":         (*frame).storeMatrix,
		"gpu.subgroup_mma_constant_matrix":      (*frame).constantMatrix,
		"gpu.subgroup_mma_compute":              (*frame).multiplyMatrices,
		"gpu.subgroup_mma_elementwise":          (*frame).mapMatrices,
		"gpu.subgroup_mma_extract_thread_local": (*frame).extractOwn,
		"gpu.subgroup_mma_insert_thread_local":  (*frame).insertOwn,

		"nvgpu.ldmatrix":                  (*frame).loadTiles,
		"nvgpu.mma.sync":                  (*frame).multiplyFragments,
		"nvgpu.device_async_copy":         ordered((*frame).asyncCopy),
		"nvgpu.device_async_create_group": ordered((*frame).asyncCommit),
		"nvgpu.device_async_wait":         (*frame).asyncWait,
	} {
		rules[name] = rule{run, wall, inLaunch}
	}
	for _, name := range []string{"gpu.launch_func", "gpu.subgroup_reduce", "gpu.shuffle", "gpu.rotate", "gpu.subgroup_broadcast", "nvgpu.ldmatrix", "nvgpu.mma.sync"} {
		takesVectors[name] = true
	}
	terminators["memref.atomic_yield"] = true
	advice["gpu.warp_execute_on_lane_0"] = "distribute its region over the lanes first"
	otherLanes = func(t *ir.Type) (int64, kir.Type, bool) {
		if m, ok := asMatrix(t); ok && m.Elem != 0 {
			return m.lanes(), m.Elem, true
		}
		return 1, kir.Bool, isToken(t)
	}
}
