# Every key of format 1. Later releases must open this file as it is.
format: 1
opset: {ai.onnx: 22, ai.onnx.ml: 4}
output: {generated: build/kernels, docs: site}
templates: my templates
implemented_elsewhere: [CUDAExecutionProvider]
external:
  com.microsoft: all
  ai.onnx: [MemcpyFromHost]
reviewed:
  CUDAExecutionProvider:
    ai.onnx: [Pad-18, Pad-19]
ignore:
  - {op: Pad, domain: ai.onnx, provider: cuda, code: unbounded, versions: [21], reason: Planned}
priorities:
  - {priority: P3, provider: cuda}
  - {priority: P1, op: Pad, domain: ai.onnx}
anchors:
  floats: &floats [float, tensor(float16)]
providers:
  CuPyExecutionProvider:
    ai.onnx:
      ConvTranspose:
        - versions: [11, 21]
          types: {T: *floats}
          options: [channels_last]
        - versions: 22+
          types: {T: *floats}
  CUDAExecutionProvider:
    "":
      MemcpyFromHost:
        - {versions: 1+, types: {T: [seq(tensor(float)), "map(int64,tensor(float))"]}}
      Pad:
        - versions: 13-17
        - versions: 18
        - versions: 19+
    com.microsoft:
      Gelu:
        - versions: 1+
    com.ms.internal.nhwc:
      Conv:
        - versions: 11+
