# A runtime that has fallen behind. `gapfill audit` finds the gaps; `gapfill generate` fills them.
format: 1
opset: {ai.onnx: 25}  # without this line, the newest in the installed onnx
providers:
  CuPyExecutionProvider:
    ai.onnx:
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
