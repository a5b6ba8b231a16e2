"""Where a model's nodes land, which lose their kernel, and which opset to export at."""
