format: 1
templates: kernels
providers:
  CuPyExecutionProvider:
    ai.onnx:
      Hardmax:
        - versions: 1-10
        - versions: 11-12
        - versions: 13+
