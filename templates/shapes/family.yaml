uses: [pad]

operators:
  Reshape:
    versions: [1, 5, 13, 14, 19, 21, 23, 24, 25]
    planner: shapes.reshape
    host: [shape]
  Flatten:
    versions: [1, 9, 11, 13, 21, 23, 24, 25]
    planner: shapes.flatten
  Squeeze:
    versions: [1, 11, 13, 21, 23, 24, 25]
    planner: shapes.squeeze
    host: [axes]
  Unsqueeze:
    versions: [1, 11, 13, 21, 23, 24, 25]
    planner: shapes.unsqueeze
    host: [axes]
  Identity:
    versions: [1, 13, 14, 16, 19, 21, 23, 24, 25]
    planner: shapes.identity
  Shape:
    versions: [1, 13, 15, 19, 21, 23, 24, 25]
    planner: shapes.shape_of
    strided: [data]
  Size:
    versions: [1, 13, 19, 21, 23, 24, 25]
    planner: shapes.size_of
    strided: [data]
  ConstantOfShape:
    versions: [9, 20, 21, 23, 24, 25]
    planner: shapes.constant_of_shape
    host: [input]
  EyeLike:
    versions: [9, 22]
    planner: shapes.eye_like
    strided: [input]
