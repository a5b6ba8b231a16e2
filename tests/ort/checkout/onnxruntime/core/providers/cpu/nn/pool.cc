#include "core/framework/op_kernel.h"

namespace onnxruntime {

ONNX_CPU_OPERATOR_KERNEL(GlobalLpPool, 2,
                         KernelDefBuilder().TypeConstraint("T", DataTypeImpl::GetTensorType<float>()),
                         Pool<float, LpPool>);

}  // namespace onnxruntime
