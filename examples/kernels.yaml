# A runtime that has fallen behind. `gapfill audit` finds the gaps; `gapfill generate` fills them.
format: 1
opset: {ai.onnx: 25}  # without this line, the newest in the installed onnx
providers:
  CuPyExecutionProvider:
    ai.onnx:
      Cast:
        - versions: 23+
          types:
            T1: [bool, int32, int64, float16, float, double]
            T2: [bool, int32, int64, float16, float, double]
      ConvTranspose:
        - versions: 11+
          types: {T: [float16, float]}
          options: [channels_last]  # the kernel also takes NHWC
      GRU:
        - versions: 14+
          types: {T: [float16, float]}
      Pad:
        - versions: 2-10
          types: {T: [float16, float, double]}
        - versions: 11-12
          types: {T: [float16, float, double]}
        - versions: 13-17
          types: {T: [bool, float16, float, double]}
        # An open range serves one schema version. This one stopped matching at Pad-19.
        - versions: 18+
          types: {T: [bool, float16, float, double]}
      ReduceMax:
        - versions: 18+
          types: {T: [int32, int64, float16, float]}
      ReduceMin:
        - versions: 18+
          types: {T: [int32, int64, float16, float]}
      Reshape:
        - versions: 23+  # with no `types`, every type that the kernel handles
      TopK:
        - versions: 11+
          types: {T: [int32, int64, float16, float]}
