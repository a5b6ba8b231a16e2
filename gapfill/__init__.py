"""Find and fill the opset gaps in an ONNX runtime's kernel registrations."""

__version__ = "0.2.3"

DEFAULT_MANIFEST = "kernels.yaml"
