#include "core/framework/op_kernel.h"
#include "core/providers/cpu/tensor/padbase.h"

namespace onnxruntime {
namespace cuda {

#define PAD_KERNELS(T)                                                                     \
  ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_EX(                                                 \
      Pad, kOnnxDomain, 13, 17, T, kCudaExecutionProvider,                                 \
      (*KernelDefBuilder::Create()).TypeConstraint("T", DataTypeImpl::GetTensorType<T>()), \
      Pad<T>);                                                                             \
  ONNX_OPERATOR_TYPED_KERNEL_EX(                                                           \
      Pad, kOnnxDomain, 18, T, kCudaExecutionProvider,                                     \
      (*KernelDefBuilder::Create()).TypeConstraint("T", DataTypeImpl::GetTensorType<T>()), \
      Pad<T>);

PAD_KERNELS(float)
PAD_KERNELS(MLFloat16)

}  // namespace cuda
}  // namespace onnxruntime
