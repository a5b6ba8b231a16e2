#include "core/framework/op_kernel.h"

namespace onnxruntime {
namespace cuda {

#define REDUCE_RANGE(op, T, first, last)                       \
  ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_EX(                     \
      op, kOnnxDomain, first, last, T, kCudaExecutionProvider, \
      (*KernelDefBuilder::Create()).TypeConstraint("T", DataTypeImpl::GetTensorType<T>()), op<T>);

// Its builder is not that of REDUCE_RANGE: the axes have become an input.
#define REDUCE_SINCE(op, T, since)                               \
  ONNX_OPERATOR_TYPED_KERNEL_EX(                                 \
      op, kOnnxDomain, since, T, kCudaExecutionProvider,         \
      (*KernelDefBuilder::Create())                              \
          .TypeConstraint("T", DataTypeImpl::GetTensorType<T>()) \
          .InputMemoryType(OrtMemTypeCPUInput, 1),               \
      op<T>);

#define REDUCE(op, T, last, since) \
  REDUCE_RANGE(op, T, 13, last)    \
  REDUCE_SINCE(op, T, since)

REDUCE(ReduceMax, float, 17, 18)
REDUCE(ReduceMax, double, 17, 18)

REDUCE(ReduceMean, float, 17, 18)

}  // namespace cuda
}  // namespace onnxruntime
