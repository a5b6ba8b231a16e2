operators:
  TopK:
    versions: [1, 10, 11, 24]
    planner: topk.topk
    host: [K]
    strided: [X]
    choices:
      largest: {0: 11, 1: 11}
      sorted: {0: 11, 1: 11}
