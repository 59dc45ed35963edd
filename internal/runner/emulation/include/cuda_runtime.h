// Stands in for CUDA's header of this name, so that exported text compiles unchanged for the CPU.
// Everything here is parsed for every program: templates and inline functions only, and no C++
// library headers. What has state lives in ../runtime.
#pragma once

#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "emulation/api.h"
#include "emulation/atomics.h"
#include "emulation/collectives.h"
#include "emulation/intrinsics.h"
#include "emulation/launch.h"
#include "emulation/ptx.h"
#include "emulation/qualifiers.h"
#include "emulation/vectors.h"
