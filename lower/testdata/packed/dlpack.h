// Stands for DLPack's own header: the same guard and names, with an enum where irls has an integer.
#ifndef DLPACK_DLPACK_H_
#define DLPACK_DLPACK_H_
#include <stdint.h>
typedef enum { kDLCPU = 1, kDLCUDA, kDLCUDAHost, kDLCUDAManaged = 13 } DLDeviceType;
typedef enum { kDLInt, kDLUInt, kDLFloat, kDLOpaqueHandle, kDLBfloat } DLDataTypeCode;
typedef struct { DLDeviceType device_type; int device_id; } DLDevice;
typedef struct { uint8_t code, bits; uint16_t lanes; } DLDataType;
typedef struct { void *data; DLDevice device; int ndim; DLDataType dtype; int64_t *shape, *strides; uint64_t byte_offset; } DLTensor;
#endif
