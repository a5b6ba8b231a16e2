#include "core/framework/op_kernel.h"

namespace onnxruntime {
namespace cuda {

#define CONV_TRANSPOSE_KERNEL(T, DOMAIN)                                                                             \
  ONNX_OPERATOR_TYPED_KERNEL_EX(ConvTranspose, DOMAIN, 11, T, kCudaExecutionProvider,                                \
                                (*KernelDefBuilder::Create()).TypeConstraint("T", DataTypeImpl::GetTensorType<T>()), \
                                ConvTranspose<T>);

CONV_TRANSPOSE_KERNEL(float, kOnnxDomain)
#ifdef ENABLE_CUDA_NHWC_OPS
CONV_TRANSPOSE_KERNEL(float, kMSInternalNHWCDomain)
#endif

}  // namespace cuda
}  // namespace onnxruntime
