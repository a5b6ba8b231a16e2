"""Fills gaps in an ONNX Runtime checkout: its C++, its table of kernels and its tests."""
