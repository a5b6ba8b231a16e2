#include "core/framework/op_kernel.h"

namespace onnxruntime {
namespace cuda {

#define QUANTIZE_KERNEL(T, U)                                        \
  ONNX_OPERATOR_TWO_TYPED_KERNEL_EX(                                 \
      QuantizeLinear, kOnnxDomain, 21, T, U, kCudaExecutionProvider, \
      (*KernelDefBuilder::Create())                                  \
          .TypeConstraint("T1", DataTypeImpl::GetTensorType<U>())    \
          .TypeConstraint("T2", DataTypeImpl::GetTensorType<T>()),   \
      QuantizeLinear<T, U>);

QUANTIZE_KERNEL(uint8_t, float)
#if !defined(DISABLE_FLOAT8_TYPES)
QUANTIZE_KERNEL(Float8E5M2, float)
#endif

}  // namespace cuda
}  // namespace onnxruntime
