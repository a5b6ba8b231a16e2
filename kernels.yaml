# The kernels in generated/. The opset is pinned so that a new onnx release cannot break CI.
format: 1
opset: {ai.onnx: 29}
providers:
  CuPyExecutionProvider:
    ai.onnx:
      ArgMax:
        - versions: 1-10
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 11
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      ArgMin:
        - versions: 1-10
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 11
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      ConstantOfShape:
        - versions: 9-19
          types:
            T1: [int64]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
        - versions: 20
          types:
            T1: [int64]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double]
        - versions: 21-22
          types:
            T1: [int64]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                 double]
        - versions: 23
          types:
            T1: [int64]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                 float16, float, double]
        - versions: 24
          types:
            T1: [int64]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                 bfloat16, float16, float, double]
        - versions: 25+
          types:
            T1: [int64]
            T2: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                 uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                 float8e8m0, bfloat16, float16, float, double]
      ConvTranspose:
        - versions: 1-10
          types: {T: [float16, float, double]}
          options: [channels_last]
        - versions: 11-21
          types: {T: [float16, float, double]}
          options: [channels_last]
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
          options: [channels_last]
      EyeLike:
        - versions: 9-21
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
        - versions: 22+
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                 float, double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                 float, double]
      Flatten:
        - versions: 1-8
          types: {T: [float16, float, double]}
        - versions: 9-10
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 11-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 13-20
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
      GRU:
        - versions: 1-2
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 3-6
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 7-13
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 14-21
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double], T1: [int32]}
      GlobalAveragePool:
        - versions: 1-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      GlobalLpPool:
        - versions: 1
          types: {T: [float16, float, double]}
        - versions: 2-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      GlobalMaxPool:
        - versions: 1-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Identity:
        - versions: 1-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 13
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 14-15
          types:
            V: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 16-18
          types:
            V: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 19-20
          types:
            V: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double,
                complex64, complex128]
        - versions: 21-22
          types:
            V: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                double, complex64, complex128]
        - versions: 23
          types:
            V: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                float16, float, double, complex64, complex128]
        - versions: 24
          types:
            V: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                bfloat16, float16, float, double, complex64, complex128]
        - versions: 25+
          types:
            V: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                float8e8m0, bfloat16, float16, float, double, complex64, complex128]
      LSTM:
        - versions: 1-6
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 7-13
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 14-21
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double], T1: [int32]}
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
      RNN:
        - versions: 1-6
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 7-13
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 14-21
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double], T1: [int32]}
      ReduceL1:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18+
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
      ReduceL2:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18+
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
      ReduceLogSum:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18-27
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 28+
          types: {T: [bfloat16, float16, float, double]}
      ReduceLogSumExp:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18-27
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 28+
          types: {T: [bfloat16, float16, float, double]}
      ReduceMax:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 12
          types: {T: [int8, int32, int64, uint8, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int8, int32, int64, uint8, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18-19
          types: {T: [int8, int32, int64, uint8, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 20+
          types:
            T: [bool, int8, int32, int64, uint8, uint32, uint64, bfloat16, float16, float, double]
      ReduceMean:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18+
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
      ReduceMin:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 12
          types: {T: [int8, int32, int64, uint8, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int8, int32, int64, uint8, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18-19
          types: {T: [int8, int32, int64, uint8, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 20+
          types:
            T: [bool, int8, int32, int64, uint8, uint32, uint64, bfloat16, float16, float, double]
      ReduceProd:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18+
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
      ReduceSum:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13+
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
      ReduceSumSquare:
        - versions: 1-10
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 11-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13-17
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 18+
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
      Reshape:
        - versions: 1-4
          types: {T: [float16, float, double]}
        - versions: 5-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 13
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 14-18
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
        - versions: 19-20
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double,
                complex64, complex128]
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
      Shape:
        - versions: 1-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
            T1: [int64]
        - versions: 13-14
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
            T1: [int64]
        - versions: 15-18
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
            T1: [int64]
        - versions: 19-20
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double,
                complex64, complex128]
            T1: [int64]
        - versions: 21-22
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                double, complex64, complex128]
            T1: [int64]
        - versions: 23
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                float16, float, double, complex64, complex128]
            T1: [int64]
        - versions: 24
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                bfloat16, float16, float, double, complex64, complex128]
            T1: [int64]
        - versions: 25+
          types:
            T: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                float8e8m0, bfloat16, float16, float, double, complex64, complex128]
            T1: [int64]
      Size:
        - versions: 1-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
            T1: [int64]
        - versions: 13-18
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
            T1: [int64]
        - versions: 19-20
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double,
                complex64, complex128]
            T1: [int64]
        - versions: 21-22
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                double, complex64, complex128]
            T1: [int64]
        - versions: 23
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                float16, float, double, complex64, complex128]
            T1: [int64]
        - versions: 24
          types:
            T: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                bfloat16, float16, float, double, complex64, complex128]
            T1: [int64]
        - versions: 25+
          types:
            T: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                float8e8m0, bfloat16, float16, float, double, complex64, complex128]
            T1: [int64]
      Squeeze:
        - versions: 1-10
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 11-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 13-20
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
      TopK:
        - versions: 1-9
          types: {T: [float16, float, double], I: [int64]}
        - versions: 10
          types: {T: [float16, float, double], I: [int64]}
        - versions: 11-23
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
            I: [int64]
        - versions: 24+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
            I: [int64]
      Transpose:
        - versions: 1-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 13-20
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
      Unsqueeze:
        - versions: 1-10
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 11-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 13-20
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
