#include "core/framework/op_kernel.h"

namespace onnxruntime {
namespace cuda {

template <typename T>
int Compute(struct Elu*);
template <typename T>
int Compute(struct Selu*);

#define ACTIVATION_RANGE(op, first, last, T)                   \
  ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_EX(                     \
      op, kOnnxDomain, first, last, T, kCudaExecutionProvider, \
      (*KernelDefBuilder::Create()).TypeConstraint("T", DataTypeImpl::GetTensorType<T>()), op<T>);

// Beside the registration, this specializes the kernel's code, which must happen only once.
#define ACTIVATION(op, since, T)                                                                   \
  ONNX_OPERATOR_TYPED_KERNEL_EX(                                                                   \
      op, kOnnxDomain, since, T, kCudaExecutionProvider,                                           \
      (*KernelDefBuilder::Create()).TypeConstraint("T", DataTypeImpl::GetTensorType<T>()), op<T>); \
  template <>                                                                                      \
  int Compute<T>(op*) { return 0; }

#define ACTIVATION_RANGE_FLOATS(op, first, last) \
  ACTIVATION_RANGE(op, first, last, float)       \
  ACTIVATION_RANGE(op, first, last, double)

#define ACTIVATION_FLOATS(op, since) \
  ACTIVATION(op, since, float)       \
  ACTIVATION(op, since, double)

ACTIVATION_FLOATS(Elu, 6);
ACTIVATION_FLOATS(Selu, 6);

}  // namespace cuda
}  // namespace onnxruntime
