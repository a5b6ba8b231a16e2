"""Times the generated kernels beside PyTorch, torch.compile, CuPy and JAX, on one GPU."""
