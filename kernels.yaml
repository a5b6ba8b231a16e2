# The kernels in generated/. The opset is pinned so that a new onnx release cannot break CI.
format: 1
opset: {ai.onnx: 29}
providers:
  CuPyExecutionProvider:
    ai.onnx:
      Abs:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Acos:
        - versions: 7-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Acosh:
        - versions: 9-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Add:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 7-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 14+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      And:
        - versions: 1-6
          types: {T: [bool], T1: [bool]}
        - versions: 7+
          types: {T: [bool], T1: [bool]}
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
      Asin:
        - versions: 7-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Asinh:
        - versions: 9-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Atan:
        - versions: 7-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Atanh:
        - versions: 9-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      BitShift:
        - versions: 11-27
          types: {T: [uint8, uint16, uint32, uint64]}
        - versions: 28+
          types: {T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}
      BitwiseAnd:
        - versions: 18+
          types: {T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}
      BitwiseNot:
        - versions: 18+
          types: {T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}
      BitwiseOr:
        - versions: 18+
          types: {T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}
      BitwiseXor:
        - versions: 18+
          types: {T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]}
      Cast:
        - versions: 1-5
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
        - versions: 6-8
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
        - versions: 9-12
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                 double]
        - versions: 13-18
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                 float, double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                 float, double]
        - versions: 19-20
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double]
        - versions: 21-22
          types:
            T1: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                 double]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                 double]
        - versions: 23
          types:
            T1: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                 float16, float, double]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                 float16, float, double]
        - versions: 24
          types:
            T1: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                 bfloat16, float16, float, double]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                 bfloat16, float16, float, double]
        - versions: 25-27
          types:
            T1: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                 uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                 float8e8m0, bfloat16, float16, float, double]
            T2: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                 uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                 float8e8m0, bfloat16, float16, float, double]
        - versions: 28+
          types:
            T1: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                 uint64, float4e2m1, float6e2m3, float6e3m2, float8e4m3fn, float8e4m3fnuz,
                 float8e5m2, float8e5m2fnuz, float8e8m0, bfloat16, float16, float, double]
            T2: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                 uint64, float4e2m1, float6e2m3, float6e3m2, float8e4m3fn, float8e4m3fnuz,
                 float8e5m2, float8e5m2fnuz, float8e8m0, bfloat16, float16, float, double]
      CastLike:
        - versions: 15-18
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                 float, double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                 float, double]
        - versions: 19-20
          types:
            T1: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double]
            T2: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float, double]
        - versions: 21-22
          types:
            T1: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                 double]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                 double]
        - versions: 23
          types:
            T1: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                 float16, float, double]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16,
                 float16, float, double]
        - versions: 24
          types:
            T1: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                 bfloat16, float16, float, double]
            T2: [bool, int4, int8, int16, int32, int64, uint4, uint8, uint16, uint32, uint64,
                 float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, float8e8m0,
                 bfloat16, float16, float, double]
        - versions: 25+
          types:
            T1: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                 uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                 float8e8m0, bfloat16, float16, float, double]
            T2: [bool, int2, int4, int8, int16, int32, int64, uint2, uint4, uint8, uint16, uint32,
                 uint64, float4e2m1, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz,
                 float8e8m0, bfloat16, float16, float, double]
      Ceil:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      Celu:
        - versions: 12-27
          types: {T: [float]}
        - versions: 28+
          types: {T: [bfloat16, float16, float, double]}
      Clip:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-10
          types: {T: [float16, float, double]}
        - versions: 11
          types: {T: [float16, float, double]}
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
      Cos:
        - versions: 7-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Cosh:
        - versions: 9-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      DequantizeLinear:
        - versions: 10-12
          types: {T: [int8, int32, uint8]}
        - versions: 13-18
          types: {T: [int8, int32, uint8]}
        - versions: 19-20
          types:
            T1: [int8, int32, uint8, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
        - versions: 21-22
          types:
            T1: [int4, int8, int16, int32, uint4, uint8, uint16, float8e4m3fn, float8e4m3fnuz,
                 float8e5m2, float8e5m2fnuz]
        - versions: 23
          types:
            T1: [int4, int8, int16, int32, uint4, uint8, uint16, float4e2m1, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
        - versions: 24
          types:
            T1: [int4, int8, int16, int32, uint4, uint8, uint16, float4e2m1, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
        - versions: 25-27
          types:
            T1: [int2, int4, int8, int16, int32, uint2, uint4, uint8, uint16, float4e2m1,
                 float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
        - versions: 28+
          types:
            T1: [int2, int4, int8, int16, int32, uint2, uint4, uint8, uint16, float4e2m1,
                 float6e2m3, float6e3m2, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
      Div:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 7-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 14+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Elu:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Equal:
        - versions: 1-6
          types: {T: [bool, int32, int64], T1: [bool]}
        - versions: 7-10
          types: {T: [bool, int32, int64], T1: [bool]}
        - versions: 11-12
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double]
            T1: [bool]
        - versions: 13-18
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double]
            T1: [bool]
        - versions: 19+
          types:
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double]
            T1: [bool]
      Erf:
        - versions: 9-12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      Exp:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      Expm1:
        - versions: 29+
          types: {T: [bfloat16, float16, float, double]}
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
      Floor:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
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
      GeGLU:
        - versions: 29+
          types: {T: [bfloat16, float16, float, double]}
      Gelu:
        - versions: 20+
          types: {T: [bfloat16, float16, float, double]}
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
      Greater:
        - versions: 1-6
          types: {T: [float16, float, double], T1: [bool]}
        - versions: 7-8
          types: {T: [float16, float, double], T1: [bool]}
        - versions: 9-12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
            T1: [bool]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
            T1: [bool]
      GreaterOrEqual:
        - versions: 12-15
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
            T1: [bool]
        - versions: 16+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
            T1: [bool]
      HardSigmoid:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      HardSwish:
        - versions: 14-21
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
      IsInf:
        - versions: 10-19
          types: {T1: [float, double], T2: [bool]}
        - versions: 20+
          types:
            T1: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                 double]
            T2: [bool]
      IsNaN:
        - versions: 9-12
          types: {T1: [float16, float, double], T2: [bool]}
        - versions: 13-19
          types: {T1: [bfloat16, float16, float, double], T2: [bool]}
        - versions: 20+
          types:
            T1: [float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz, bfloat16, float16, float,
                 double]
            T2: [bool]
      LSTM:
        - versions: 1-6
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 7-13
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 14-21
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double], T1: [int32]}
      LeakyRelu:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-15
          types: {T: [float16, float, double]}
        - versions: 16+
          types: {T: [bfloat16, float16, float, double]}
      Less:
        - versions: 1-6
          types: {T: [float16, float, double], T1: [bool]}
        - versions: 7-8
          types: {T: [float16, float, double], T1: [bool]}
        - versions: 9-12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
            T1: [bool]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
            T1: [bool]
      LessOrEqual:
        - versions: 12-15
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
            T1: [bool]
        - versions: 16+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
            T1: [bool]
      Log:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      Log1p:
        - versions: 29+
          types: {T: [bfloat16, float16, float, double]}
      Max:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-7
          types: {T: [float16, float, double]}
        - versions: 8-11
          types: {T: [float16, float, double]}
        - versions: 12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Mean:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-7
          types: {T: [float16, float, double]}
        - versions: 8-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      Min:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-7
          types: {T: [float16, float, double]}
        - versions: 8-11
          types: {T: [float16, float, double]}
        - versions: 12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Mish:
        - versions: 18-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Mod:
        - versions: 10-12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13-27
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
        - versions: 28+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Mul:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 7-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 14+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Neg:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [int8, int16, int32, int64, float16, float, double]}
        - versions: 13+
          types: {T: [int8, int16, int32, int64, bfloat16, float16, float, double]}
      Not:
        - versions: 1+
          types: {T: [bool]}
      Or:
        - versions: 1-6
          types: {T: [bool], T1: [bool]}
        - versions: 7+
          types: {T: [bool], T1: [bool]}
      PRelu:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6
          types: {T: [float16, float, double]}
        - versions: 7-8
          types: {T: [float16, float, double]}
        - versions: 9-15
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 16+
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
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
      Pow:
        - versions: 1-6
          types: {T: [float16, float, double]}
        - versions: 7-11
          types: {T: [float16, float, double]}
        - versions: 12
          types:
            T: [int32, int64, float16, float, double]
            T1: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13-14
          types:
            T: [int32, int64, bfloat16, float16, float, double]
            T1: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 15+
          types:
            T: [int32, int64, bfloat16, float16, float, double]
            T1: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                 double]
      QuantizeLinear:
        - versions: 10-12
          types: {T1: [int32, float], T2: [int8, uint8]}
        - versions: 13-18
          types: {T1: [int32, float], T2: [int8, uint8]}
        - versions: 19-20
          types:
            T1: [int32, bfloat16, float16, float]
            T2: [int8, uint8, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
        - versions: 21-22
          types:
            T1: [int32, bfloat16, float16, float]
            T2: [int4, int8, int16, uint4, uint8, uint16, float8e4m3fn, float8e4m3fnuz, float8e5m2,
                 float8e5m2fnuz]
        - versions: 23
          types:
            T1: [int32, bfloat16, float16, float]
            T2: [int32, bfloat16, float16, float]
            T3: [int4, int8, int16, uint4, uint8, uint16, float4e2m1, float8e4m3fn, float8e4m3fnuz,
                 float8e5m2, float8e5m2fnuz]
        - versions: 24
          types:
            T1: [int32, bfloat16, float16, float]
            T2: [int32, float8e8m0, bfloat16, float16, float]
            T3: [int4, int8, int16, uint4, uint8, uint16, float4e2m1, float8e4m3fn, float8e4m3fnuz,
                 float8e5m2, float8e5m2fnuz]
        - versions: 25-27
          types:
            T1: [int32, bfloat16, float16, float]
            T2: [int32, float8e8m0, bfloat16, float16, float]
            T3: [int2, int4, int8, int16, uint2, uint4, uint8, uint16, float4e2m1, float8e4m3fn,
                 float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
        - versions: 28+
          types:
            T1: [int32, bfloat16, float16, float]
            T2: [int32, float8e8m0, bfloat16, float16, float]
            T3: [int2, int4, int8, int16, uint2, uint4, uint8, uint16, float4e2m1, float6e2m3,
                 float6e3m2, float8e4m3fn, float8e4m3fnuz, float8e5m2, float8e5m2fnuz]
      RNN:
        - versions: 1-6
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 7-13
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 14-21
          types: {T: [float16, float, double], T1: [int32]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double], T1: [int32]}
      Reciprocal:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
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
      Relu:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13
          types: {T: [bfloat16, float16, float, double]}
        - versions: 14+
          types: {T: [int8, int16, int32, int64, bfloat16, float16, float, double]}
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
      Round:
        - versions: 11-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Selu:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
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
      Shrink:
        - versions: 9+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
      Sigmoid:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      Sign:
        - versions: 9-12
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float, double]
        - versions: 13+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Sin:
        - versions: 7-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Sinh:
        - versions: 9-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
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
      Softplus:
        - versions: 1-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Softsign:
        - versions: 1-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Sqrt:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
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
      Sub:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 7-12
          types: {T: [int32, int64, uint32, uint64, float16, float, double]}
        - versions: 13
          types: {T: [int32, int64, uint32, uint64, bfloat16, float16, float, double]}
        - versions: 14+
          types:
            T: [int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16, float,
                double]
      Sum:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-7
          types: {T: [float16, float, double]}
        - versions: 8-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      SwiGLU:
        - versions: 28+
          types: {T: [bfloat16, float16, float, double]}
      Swish:
        - versions: 24+
          types: {T: [bfloat16, float16, float, double]}
      Tan:
        - versions: 7-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
      Tanh:
        - versions: 1-5
          types: {T: [float16, float, double]}
        - versions: 6-12
          types: {T: [float16, float, double]}
        - versions: 13+
          types: {T: [bfloat16, float16, float, double]}
      ThresholdedRelu:
        - versions: 10-21
          types: {T: [float16, float, double]}
        - versions: 22+
          types: {T: [bfloat16, float16, float, double]}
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
      Where:
        - versions: 9-15
          types:
            B: [bool]
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float,
                double, complex64, complex128]
        - versions: 16+
          types:
            B: [bool]
            T: [bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, float16,
                float, double, complex64, complex128]
      Xor:
        - versions: 1-6
          types: {T: [bool], T1: [bool]}
        - versions: 7+
          types: {T: [bool], T1: [bool]}
