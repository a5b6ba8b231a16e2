#include "core/framework/op_kernel.h"

namespace onnxruntime {
namespace cuda {

#ifdef ENABLE_CUDA_NHWC_OPS
#define NHWC_CLASS(since, T, op) \
  ONNX_OPERATOR_TYPED_KERNEL_CLASS_NAME(kCudaExecutionProvider, kMSInternalNHWCDomain, since, T, op)

class NHWC_CLASS(11, float, ConvTranspose);

void RegisterCudaNhwcKernels() {
  static const BuildKernelCreateInfoFn function_table[] = {
      nullptr,
      BuildKernelCreateInfo<NHWC_CLASS(11, float, ConvTranspose)>,
  };
  Register(function_table, sizeof(function_table) / sizeof(*function_table));
}
#endif

}  // namespace cuda
}  // namespace onnxruntime
