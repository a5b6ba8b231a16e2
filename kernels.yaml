# The kernels in generated/. The opset is pinned so that a new onnx release cannot break CI.
format: 1
opset: {ai.onnx: 29}
providers:
  CuPyExecutionProvider:
    ai.onnx:
      Pad:
        - versions: 1
          types: {T: [float16, float, double]}
        - versions: 2-10
          types: {T: [float16, float, double]}
        - versions: 11-12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13-17
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 18
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 19-20
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 21-22
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                double, complex64, complex128]
        - versions: 23
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                float16, float, double, complex64, complex128]
        - versions: 24
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                bfloat16, float16, float, double, complex64, complex128]
        - versions: 25+
          types:
            T: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                float8e8m0, bfloat16, float16, float, double, complex64, complex128]
