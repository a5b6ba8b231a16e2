// A stand-in for ONNX Runtime's header of this name, just large enough to compile and link this
// miniature checkout. A kernel keeps its builder and its class as text.
#pragma once

struct KernelCreateInfo {
  const char* text;
};
using BuildKernelCreateInfoFn = KernelCreateInfo (*)();
void Register(const BuildKernelCreateInfoFn* table, int size);

namespace onnxruntime {
template <typename T>
KernelCreateInfo BuildKernelCreateInfo();
namespace cuda {
template <typename T>
KernelCreateInfo BuildKernelCreateInfo();
}
struct MLFloat16;
}  // namespace onnxruntime

#define STUB_KERNEL(kernel_class, provider, domain, name, start, end, ...)         \
  class kernel_class;                                                              \
  template <>                                                                      \
  KernelCreateInfo BuildKernelCreateInfo<kernel_class>() {                         \
    return {#provider "|" #domain "|" #name "|" #start "|" #end "|" #__VA_ARGS__}; \
  }

#define ONNX_OPERATOR_KERNEL_CLASS_NAME(p, d, s, name) \
  p##_##name##_##d##_ver##s
#define ONNX_OPERATOR_KERNEL_EX(name, d, s, p, ...)           \
  STUB_KERNEL(ONNX_OPERATOR_KERNEL_CLASS_NAME(p, d, s, name), \
              p, d, name, s, open, __VA_ARGS__)
#define ONNX_CPU_OPERATOR_KERNEL(name, s, ...) \
  ONNX_OPERATOR_KERNEL_EX(name, kOnnxDomain, s, kCpuExecutionProvider, __VA_ARGS__)

#define ONNX_OPERATOR_VERSIONED_KERNEL_CLASS_NAME(p, d, s, e, name) \
  p##_##name##_##d##_ver##s##_##e
#define ONNX_OPERATOR_VERSIONED_KERNEL_EX(name, d, s, e, p, ...)           \
  STUB_KERNEL(ONNX_OPERATOR_VERSIONED_KERNEL_CLASS_NAME(p, d, s, e, name), \
              p, d, name, s, e, __VA_ARGS__)
#define ONNX_CPU_OPERATOR_VERSIONED_KERNEL(name, s, e, ...) \
  ONNX_OPERATOR_VERSIONED_KERNEL_EX(name, kOnnxDomain, s, e, kCpuExecutionProvider, __VA_ARGS__)

#define ONNX_OPERATOR_TYPED_KERNEL_CLASS_NAME(p, d, s, t, name) \
  p##_##name##_##d##_ver##s##_##t
#define ONNX_OPERATOR_TYPED_KERNEL_EX(name, d, s, t, p, ...)           \
  STUB_KERNEL(ONNX_OPERATOR_TYPED_KERNEL_CLASS_NAME(p, d, s, t, name), \
              p, d, name, s, open, __VA_ARGS__)
#define ONNX_CPU_OPERATOR_TYPED_KERNEL(name, s, t, ...) \
  ONNX_OPERATOR_TYPED_KERNEL_EX(name, kOnnxDomain, s, t, kCpuExecutionProvider, __VA_ARGS__)

#define ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_CLASS_NAME(p, d, s, e, t, name) \
  p##_##name##_##d##_ver##s##_##e##_##t
#define ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_EX(name, d, s, e, t, p, ...)           \
  STUB_KERNEL(ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_CLASS_NAME(p, d, s, e, t, name), \
              p, d, name, s, e, __VA_ARGS__)
#define ONNX_CPU_OPERATOR_VERSIONED_TYPED_KERNEL(name, s, e, t, ...) \
  ONNX_OPERATOR_VERSIONED_TYPED_KERNEL_EX(name, kOnnxDomain, s, e, t, kCpuExecutionProvider, __VA_ARGS__)

#define ONNX_OPERATOR_TWO_TYPED_KERNEL_CLASS_NAME(p, d, s, t, u, name) \
  p##_##name##_##d##_ver##s##_##t##_##u
#define ONNX_OPERATOR_TWO_TYPED_KERNEL_EX(name, d, s, t, u, p, ...)           \
  STUB_KERNEL(ONNX_OPERATOR_TWO_TYPED_KERNEL_CLASS_NAME(p, d, s, t, u, name), \
              p, d, name, s, open, __VA_ARGS__)

#define ONNX_OPERATOR_VERSIONED_TWO_TYPED_KERNEL_CLASS_NAME(p, d, s, e, t, u, name) \
  p##_##name##_##d##_ver##s##_##e##_##t##_##u
#define ONNX_OPERATOR_VERSIONED_TWO_TYPED_KERNEL_EX(name, d, s, e, t, u, p, ...)           \
  STUB_KERNEL(ONNX_OPERATOR_VERSIONED_TWO_TYPED_KERNEL_CLASS_NAME(p, d, s, e, t, u, name), \
              p, d, name, s, e, __VA_ARGS__)
