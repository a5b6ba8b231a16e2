uses: [pad]

operators:
  Transpose:
    versions: [1, 13, 21, 23, 24, 25]
    planner: transpose.transpose
    strided: [data]
