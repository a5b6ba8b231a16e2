"""Frozen values and the rules between them. Nothing here reads, writes or imports onnx."""
