// Linked with the miniature checkout, this prints each kernel that its tables register.
#include <stdio.h>

#include "core/framework/op_kernel.h"

namespace onnxruntime {
void RegisterCpuKernels();
namespace cuda {
void RegisterCudaKernels();
void RegisterCudaNhwcKernels();
}  // namespace cuda
}  // namespace onnxruntime

void Register(const BuildKernelCreateInfoFn* table, int size) {
  for (int i = 0; i < size; ++i) {
    if (table[i]) puts(table[i]().text);
  }
}

int main() {
  onnxruntime::RegisterCpuKernels();
  onnxruntime::cuda::RegisterCudaKernels();
#ifdef ENABLE_CUDA_NHWC_OPS
  onnxruntime::cuda::RegisterCudaNhwcKernels();
#endif
}
