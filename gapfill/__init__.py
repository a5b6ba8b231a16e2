"""Find and fill the opset gaps in an ONNX runtime's kernel registrations."""

__version__ = "0.1.0"

DEFAULT_MANIFEST = "kernels.yaml"
