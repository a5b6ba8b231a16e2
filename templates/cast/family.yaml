uses: [mapping]
defaults:
  strided: [input, target_type]
  choices:
    round_mode: {up: 24, down: 24, nearest: 24}
operators:
  Cast:
    versions: [1, 6, 9, 13, 19, 21, 23, 24, 25, 28]
    planner: cast.cast
  CastLike:
    versions: [15, 19, 21, 23, 24, 25]
    planner: cast.cast_like
