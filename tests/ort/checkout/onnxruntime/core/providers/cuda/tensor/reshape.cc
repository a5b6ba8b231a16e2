#include "core/framework/op_kernel.h"

namespace onnxruntime {
namespace cuda {

// Version 19 brought float8.
ONNX_OPERATOR_KERNEL_EX(
    Reshape,
    kOnnxDomain,
    19,
    kCudaExecutionProvider,
    (*KernelDefBuilder::Create())
        .TypeConstraint("T", DataTypeImpl::AllMovableTensorTypes())
        .InputMemoryType(OrtMemTypeCPUInput, 1),  // the shape, (read) on the host
    Reshape);

ONNX_OPERATOR_VERSIONED_KERNEL_EX(
    Reshape,
    kOnnxDomain,
    14, 18,
    kCudaExecutionProvider,
    (*KernelDefBuilder::Create())
        .TypeConstraint("T", DataTypeImpl::AllMovableTensorTypes())
        .InputMemoryType(OrtMemTypeCPUInput, 1),  // the shape, (read) on the host
    Reshape);

}  // namespace cuda
}  // namespace onnxruntime
