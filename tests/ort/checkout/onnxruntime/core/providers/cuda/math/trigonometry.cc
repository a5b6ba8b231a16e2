#include "core/framework/op_kernel.h"

namespace onnxruntime {
namespace cuda {

#define TRIGONOMETRIC_KERNEL(op, T)                  \
  ONNX_OPERATOR_TYPED_KERNEL_EX(                     \
      op, kOnnxDomain, 7, T, kCudaExecutionProvider, \
      (*KernelDefBuilder::Create()).TypeConstraint("T", DataTypeImpl::GetTensorType<T>()), op##Kernel<T>);

TRIGONOMETRIC_KERNEL(Cos, float)
TRIGONOMETRIC_KERNEL(Sin, float)

}  // namespace cuda
}  // namespace onnxruntime
