"""Prints what the installed onnxruntime registers, as one line of JSON.

It runs as a script in a process of its own, because the call can crash.
"""

import json


def main() -> None:
    import onnxruntime
    from onnxruntime.capi import onnxruntime_pybind11_state as binding

    # Every opset changes some operator, so the newest schema gives the newest opset that loads.
    opsets: dict[str, int] = {}
    for schema in binding.get_all_operator_schema():
        opsets[schema.domain] = max(opsets.get(schema.domain, 0), schema.since_version)
    kernels = [
        {
            "provider": kernel.provider,
            "domain": kernel.domain,
            "op_name": kernel.op_name,
            "version_range": kernel.version_range,
            "type_constraints": kernel.type_constraints,
        }
        for kernel in binding.get_all_opkernel_def()
    ]
    print(
        "\n"
        + json.dumps({"version": onnxruntime.__version__, "opsets": opsets, "kernels": kernels})
    )


if __name__ == "__main__":
    main()
