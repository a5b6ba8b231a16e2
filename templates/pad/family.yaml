operators:
  Pad:
    versions: [1, 2, 11, 13, 18, 19, 21, 23, 24, 25]
    planner: pad.pad
    host: [pads, axes]
    strided: [data]
    choices:
      mode: {constant: 1, reflect: 1, edge: 1, wrap: 19}
