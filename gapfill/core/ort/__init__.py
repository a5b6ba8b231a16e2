"""How ONNX Runtime's C++ registers kernels: its macros, and what a file says with them."""
