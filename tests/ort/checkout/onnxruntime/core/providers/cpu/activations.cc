#include "core/framework/op_kernel.h"

namespace onnxruntime {

ONNX_CPU_OPERATOR_KERNEL(
    Elu,
    6,
    KernelDefBuilder().TypeConstraint("T", BuildKernelDefConstraints<float, double>()),
    Elu);

}  // namespace onnxruntime
