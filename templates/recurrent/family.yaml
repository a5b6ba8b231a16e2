uses: [pad]

defaults:
  switches: [tf32]
  choices:
    direction: {forward: 1, reverse: 1, bidirectional: 1}
    layout: {0: 14, 1: 14}
operators:
  GRU:
    versions: [1, 3, 7, 14, 22]
    planner: recurrent.gru
  LSTM:
    versions: [1, 7, 14, 22]
    planner: recurrent.lstm
  RNN:
    versions: [1, 7, 14, 22]
    planner: recurrent.rnn
