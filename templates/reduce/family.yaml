# An operator is `data`: the class in reductions.cuh that it folds with, and optionally a `term` of
# each element `x` and a `result` of the `total`. Both may use `p`, and `result` also `count`.
defaults:
  planner: reduce.reduce
  host: [axes]

operators:
  ReduceMax:
    versions: [1, 11, 12, 13, 18, 20]
    data: {fold: "Extreme<T, kLargest>"}
  ReduceMin:
    versions: [1, 11, 12, 13, 18, 20]
    data: {fold: "Extreme<T, kSmallest>"}
  ReduceSum:
    versions: [1, 11, 13]
    data: {fold: Sum<Wide<T>>}
  ReduceMean:
    versions: [1, 11, 13, 18]
    data: {fold: Sum<Wide<T>>, result: "mean(total, count)"}
  ReduceProd:
    versions: [1, 11, 13, 18]
    data: {fold: Product<Wide<T>>}
  ReduceL1:
    versions: [1, 11, 13, 18]
    data: {fold: Sum<Wide<T>>, term: magnitude(x)}
  ReduceL2:
    versions: [1, 11, 13, 18]
    data: {fold: Sum<Real<T>>, term: x * x, result: sqrt(total)}
  ReduceSumSquare:
    versions: [1, 11, 13, 18]
    data: {fold: Sum<Wide<T>>, term: x * x}
  ReduceLogSum:
    versions: [1, 11, 13, 18, 28]
    data: {fold: Sum<Real<T>>, result: log(total)}
  ReduceLogSumExp:
    versions: [1, 11, 13, 18, 28]
    data: {fold: SumOfExponentials<Real<T>>, result: total.largest + log(total.scaled)}

  ArgMax:
    versions: [1, 11, 12, 13]
    planner: reduce.position
    data: {fold: "Position<T, Index, kLargest, Last>", result: total.index, output: i64}
  ArgMin:
    versions: [1, 11, 12, 13]
    planner: reduce.position
    data: {fold: "Position<T, Index, kSmallest, Last>", result: total.index, output: i64}

  GlobalMaxPool:
    versions: [1, 22]
    planner: reduce.global_pool
    data: {fold: "Extreme<T, kLargest>"}
  GlobalAveragePool:
    versions: [1, 22]
    planner: reduce.global_pool
    data: {fold: Sum<Wide<T>>, result: "mean(total, count)"}
  GlobalLpPool:
    versions: [1, 2, 22]
    planner: reduce.global_pool
    data: {fold: Sum<Real<T>>, term: "power(magnitude(x), p)", result: "pow(total, 1 / Value(p))"}
