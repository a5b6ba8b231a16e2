"""Find and fill the opset gaps in an ONNX runtime's kernel registrations."""

__version__ = "0.2.2"

DEFAULT_MANIFEST = "kernels.yaml"
