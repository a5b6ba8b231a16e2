# A backend whose kernels are its own C++. gapfill keeps its ranges, and writes its registrations.
format: 1
opset: {ai.onnx: 25}
templates: templates
implemented_elsewhere: [AcmeExecutionProvider]
providers:
  AcmeExecutionProvider:
    ai.onnx:
      Reshape:
        - versions: 21-22
          types: {T: [float, int64]}
        - versions: 23+
          types: {T: [float, int64]}
