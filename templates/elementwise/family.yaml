# An operator's `data` holds its formula twice: `cuda` for the kernel, and `numpy` for the oracle.
#
# In both, the inputs are x, y and z, and attributes go by their names. In `cuda`, half types have
# become float, X is the type of x, and T its type in memory; functions.cuh has helpers, and a
# string attribute equals a constant such as kTanh. In `numpy`, floats are float64 and integers are
# Python's; tests/numpy_functions.py is `fn`. A result must be the correctly rounded one,
# with the sign of zero, unless `ulps` allows an error of so many last places (one in a half type).
uses: [mapping]
defaults:
  planner: elementwise.arithmetic
  strided: [A, B, X, Y, condition, data_0, input, slope]
operators:
  # Unary mathematics
  Abs:
    versions: [1, 6, 13]
    data: {cuda: magnitude(x), numpy: abs(x)}
  Acos:
    versions: [7, 22]
    data: {cuda: acos(x), numpy: np.arccos(x), ulps: 4}
  Acosh:
    versions: [9, 22]
    data: {cuda: acosh<T>(x), numpy: np.arccosh(x), ulps: 4}
  Asin:
    versions: [7, 22]
    data: {cuda: asin(x), numpy: np.arcsin(x), ulps: 4}
  Asinh:
    versions: [9, 22]
    data: {cuda: asinh<T>(x), numpy: np.arcsinh(x), ulps: 4}
  Atan:
    versions: [7, 22]
    data: {cuda: atan(x), numpy: np.arctan(x), ulps: 4}
  Atanh:
    versions: [9, 22]
    data: {cuda: atanh<T>(x), numpy: np.arctanh(x), ulps: 4}
  Ceil:
    versions: [1, 6, 13]
    data: {cuda: ceil(x), numpy: np.ceil(x)}
  Cos:
    versions: [7, 22]
    data: {cuda: cos(x), numpy: np.cos(x), ulps: 4}
  Cosh:
    versions: [9, 22]
    data: {cuda: cosh(x), numpy: np.cosh(x), ulps: 4}
  Erf:
    versions: [9, 13]
    data: {cuda: erf<T>(real(x)), numpy: fn.erf(x), ulps: 4}
  Exp:
    versions: [1, 6, 13]
    data: {cuda: exp(x), numpy: np.exp(x), ulps: 4}
  Expm1:
    versions: [29]
    data: {cuda: expm1<T>(x), numpy: np.expm1(x), ulps: 4}
  Floor:
    versions: [1, 6, 13]
    data: {cuda: floor(x), numpy: np.floor(x)}
  Log:
    versions: [1, 6, 13]
    data: {cuda: log<T>(x), numpy: np.log(x), ulps: 4}
  Log1p:
    versions: [29]
    data: {cuda: log1p<T>(x), numpy: np.log1p(x), ulps: 4}
  Neg:
    versions: [1, 6, 13]
    data: {cuda: -wrapping(x), numpy: -x}
  Reciprocal:
    versions: [1, 6, 13]
    data: {cuda: 1 / x, numpy: 1 / x}
  Round:
    versions: [11, 22]
    data: {cuda: rint(x), numpy: np.rint(x)}
  Sign:
    versions: [9, 13]
    data: {cuda: "x > 0 ? X(1) : x < 0 ? X(-1) : x == 0 ? X(0) : x", numpy: np.sign(x)}
  Sin:
    versions: [7, 22]
    data: {cuda: sin(x), numpy: np.sin(x), ulps: 4}
  Sinh:
    versions: [9, 22]
    data: {cuda: sinh(x), numpy: np.sinh(x), ulps: 4}
  Sqrt:
    versions: [1, 6, 13]
    data: {cuda: sqrt(x), numpy: np.sqrt(x)}
  Tan:
    versions: [7, 22]
    data: {cuda: tan(x), numpy: np.tan(x), ulps: 6}
  Tanh:
    versions: [1, 6, 13]
    data: {cuda: tanh(x), numpy: np.tanh(x), ulps: 4}

  # Activations
  Celu:
    versions: [12, 28]
    data:
      cuda: either(x < 0, alpha * expm1<T>(quotient<T>(x, X(alpha))), x)
      numpy: np.maximum(0, x) + np.minimum(0, alpha * np.expm1(x / alpha))
      ulps: 6
  Elu:
    versions: [1, 6, 22]
    data:
      cuda: either(x < 0, alpha * expm1<T>(x), x)
      numpy: np.where(x < 0, alpha * np.expm1(x), x)
      ulps: 4
  GeGLU:
    versions: [29]
    planner: elementwise.gated
    choices: {approximate: {none: 29, tanh: 29}}
    data:
      cuda: "(approximate == kTanh ? tanh_gelu<T>(x) : gelu<T>(x)) * y"
      numpy: fn.gelu(x, approximate) * y
      ulps: 32
  Gelu:
    versions: [20]
    choices: {approximate: {none: 20, tanh: 20}}
    data:
      cuda: "approximate == kTanh ? tanh_gelu<T>(x) : gelu<T>(x)"
      numpy: fn.gelu(x, approximate)
      ulps: 32
  HardSigmoid:
    versions: [1, 6, 22]
    data:
      cuda: clamped(fma(X(alpha), x, X(beta)), X(0), X(1))
      numpy: np.clip(alpha * x + beta, 0, 1)
      ulps: 4
  HardSwish:
    versions: [14, 22]
    data:
      cuda: x * clamped((x + 3) * X(1.0 / 6), X(0), X(1))
      numpy: x * np.clip((x + 3) / 6, 0, 1)
      ulps: 4
  LeakyRelu:
    versions: [1, 6, 16]
    data: {cuda: "x < 0 ? alpha * x : x", numpy: "np.where(x < 0, alpha * x, x)", ulps: 1}
  Mish:
    versions: [18, 22]
    data: {cuda: mish<T>(x), numpy: "x * np.tanh(np.logaddexp(0, x))", ulps: 8}
  PRelu:
    versions: [1, 6, 7, 9, 16]
    planner: elementwise.prelu
    data: {cuda: "x < 0 ? X(wrapping(x) * wrapping(y)) : x", numpy: "np.where(x < 0, x * y, x)"}
  Relu:
    versions: [1, 6, 13, 14]
    data: {cuda: "x <= 0 ? 0 : x", numpy: "np.maximum(x, 0)", ulps: 0}
  Selu:
    versions: [1, 6, 22]
    data:
      cuda: gamma * either(x <= 0, alpha * expm1<T>(x), x)
      numpy: gamma * np.where(x <= 0, alpha * np.expm1(x), x)
      ulps: 6
  Shrink:
    versions: [9]
    data:
      cuda: shrunk(x, bias, lambd)
      numpy: np.where(x < -lambd, x + bias, np.where(x > lambd, x - bias, 0))
      ulps: 1
  Sigmoid:
    versions: [1, 6, 13]
    data: {cuda: sigmoid<T>(x), numpy: fn.sigmoid(x), ulps: 6}
  Softplus:
    versions: [1, 22]
    data: {cuda: softplus<T>(x), numpy: "np.logaddexp(0, x)", ulps: 6}
  Softsign:
    versions: [1, 22]
    data: {cuda: "quotient<T>(x, 1 + fabs(x))", numpy: x / (1 + abs(x)), ulps: 2}
  SwiGLU:
    versions: [28]
    planner: elementwise.gated
    data: {cuda: x * sigmoid<T>(alpha * x) * y, numpy: x * fn.sigmoid(alpha * x) * y, ulps: 8}
  Swish:
    versions: [24]
    data: {cuda: x * sigmoid<T>(alpha * x), numpy: x * fn.sigmoid(alpha * x), ulps: 8}
  ThresholdedRelu:
    versions: [10, 22]
    data: {cuda: "x > alpha ? x : 0", numpy: "np.where(x > alpha, x, 0)"}

  # Binary arithmetic
  Add:
    versions: [1, 6, 7, 13, 14]
    data: {cuda: wrapping(x) + wrapping(y), numpy: x + y}
  Div:
    versions: [1, 6, 7, 13, 14]
    data: {cuda: "divide(x, y)", numpy: "fn.divide(x, y)"}
  Mod:
    versions: [10, 13, 28]
    planner: elementwise.modulo
    choices: {fmod: {0: 10, 1: 10}}
    data:
      cuda: "fmod ? truncated_remainder(x, y) : floored_remainder(x, y)"
      numpy: fn.remainder(x, y, fmod)
  Mul:
    versions: [1, 6, 7, 13, 14]
    data: {cuda: wrapping(x) * wrapping(y), numpy: x * y}
  Pow:
    versions: [1, 7, 12, 13, 15]
    data: {cuda: "power<T>(x, y)", numpy: "fn.power(x, y)", ulps: 6}
  Sub:
    versions: [1, 6, 7, 13, 14]
    data: {cuda: wrapping(x) - wrapping(y), numpy: x - y}

  # Logic and bits
  And:
    versions: [1, 7]
    data: {cuda: x && y, numpy: x & y}
  BitShift:
    versions: [11, 28]
    choices: {direction: {LEFT: 11, RIGHT: 11}}
    data:
      cuda: "direction == kLeft ? shifted_left(x, y) : shifted_right(x, y)"
      numpy: fn.shift(x, y, direction)
  BitwiseAnd:
    versions: [18]
    data: {cuda: x & y, numpy: x & y}
  BitwiseNot:
    versions: [18]
    data: {cuda: ~x, numpy: ~x}
  BitwiseOr:
    versions: [18]
    data: {cuda: x | y, numpy: x | y}
  BitwiseXor:
    versions: [18]
    data: {cuda: x ^ y, numpy: x ^ y}
  Not:
    versions: [1]
    data: {cuda: "!x", numpy: ~x}
  Or:
    versions: [1, 7]
    data: {cuda: x || y, numpy: x | y}
  Xor:
    versions: [1, 7]
    data: {cuda: x != y, numpy: x ^ y}

  # Comparisons and tests
  Equal:
    versions: [1, 7, 11, 13, 19]
    planner: elementwise.predicate
    data: {cuda: x == y, numpy: x == y}
  Greater:
    versions: [1, 7, 9, 13]
    planner: elementwise.predicate
    data: {cuda: x > y, numpy: x > y}
  GreaterOrEqual:
    versions: [12, 16]
    planner: elementwise.predicate
    data: {cuda: x >= y, numpy: x >= y}
  IsInf:
    versions: [10, 20]
    planner: elementwise.predicate
    data:
      cuda: "isinf(x) && (x < 0 ? detect_negative : detect_positive)"
      numpy: fn.is_inf(x, detect_negative, detect_positive)
  IsNaN:
    versions: [9, 13, 20]
    planner: elementwise.predicate
    data: {cuda: x != x, numpy: np.isnan(x)}
  Less:
    versions: [1, 7, 9, 13]
    planner: elementwise.predicate
    data: {cuda: x < y, numpy: x < y}
  LessOrEqual:
    versions: [12, 16]
    planner: elementwise.predicate
    data: {cuda: x <= y, numpy: x <= y}

  # Any number of inputs. The formula joins the result so far, x, with the next input, y.
  Max:
    versions: [1, 6, 8, 12, 13]
    planner: elementwise.fold
    data: {cuda: "maximum(x, y)", numpy: "np.maximum(x, y)", ulps: 0}
  Mean:
    versions: [1, 6, 8, 13]
    planner: elementwise.mean
    data: {cuda: x + y, numpy: x + y, ulps: 2}
  Min:
    versions: [1, 6, 8, 12, 13]
    planner: elementwise.fold
    data: {cuda: "minimum(x, y)", numpy: "np.minimum(x, y)", ulps: 0}
  Sum:
    versions: [1, 6, 8, 13]
    planner: elementwise.fold
    data: {cuda: x + y, numpy: x + y}

  # Three inputs
  Clip:
    versions: [1, 6, 11, 12, 13]
    planner: elementwise.clip
    data:
      inputs: 3  # at every version: the planner turns attributes and defaults into inputs
      cuda: clamped(x, y, z)
      numpy: np.minimum(z, np.maximum(x, y))
      ulps: 0
  Where:
    versions: [9, 16]
    planner: elementwise.where
    data: {cuda: "x ? y : z", numpy: "np.where(x, y, z)"}
