uses: [cast, mapping]
defaults:
  versions: [10, 13, 19, 21, 23, 24, 25, 28]
  strided: [x, x_scale, x_zero_point, y_scale, y_zero_point]
operators:
  DequantizeLinear:
    planner: quantize.dequantize
  QuantizeLinear:
    planner: quantize.quantize
