operators:
  Hardmax:
    versions: [1, 11, 13]
    planner: hardmax.hardmax
    types:
      T: [float, double]
