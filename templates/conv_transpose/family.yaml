operators:
  ConvTranspose:
    versions: [1, 11, 22]
    planner: conv_transpose.conv_transpose
    choices:
      auto_pad: {NOTSET: 1, SAME_UPPER: 1, SAME_LOWER: 1, VALID: 1}
    options: [channels_last]
    switches: [tf32]
