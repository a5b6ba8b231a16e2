#include "core/framework/op_kernel.h"

namespace onnxruntime {

// Opset 1 to 9
class ONNX_OPERATOR_KERNEL_CLASS_NAME(kCpuExecutionProvider, kOnnxDomain, 2, GlobalLpPool);
class ONNX_OPERATOR_KERNEL_CLASS_NAME(kCpuExecutionProvider, kOnnxDomain, 6, Elu);

void RegisterCpuKernels() {
  static const BuildKernelCreateInfoFn function_table[] = {
      nullptr,
      // Opset 1 to 9
      BuildKernelCreateInfo<ONNX_OPERATOR_KERNEL_CLASS_NAME(kCpuExecutionProvider, kOnnxDomain, 2, GlobalLpPool)>,
      BuildKernelCreateInfo<ONNX_OPERATOR_KERNEL_CLASS_NAME(kCpuExecutionProvider, kOnnxDomain, 6, Elu)>,
  };
  Register(function_table, sizeof(function_table) / sizeof(*function_table));
}

}  // namespace onnxruntime
