"""Chooses the node test that best shows a new range at work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gapfill.core.cases import NodeCase, Tensor
from gapfill.core.kernels import Registration, short_provider
from gapfill.core.ort.checkout import KnownFailure
from gapfill.core.ort.forms import CUDA
from gapfill.core.schemas import Schema
from gapfill.core.steps import Step
from gapfill.core.versions import schema_version
from gapfill.targets.ort.gtest import is_writable

_AS_FLOATS = ", as floats"


def choose_case(
    cases: Sequence[NodeCase],
    schemas: Sequence[Schema],
    steps: Sequence[Step],
    registrations: Sequence[Registration],
    failures: Sequence[KnownFailure],
) -> NodeCase | str:
    """The case for the last of `steps`, which `registrations` serve; or why there is none."""
    schema, provider = steps[-1].new, registrations[0].key.provider
    usable = [
        c for c in cases if c.op == schema.op and is_writable(c) and not _is_random(c, schema)
    ]
    if not usable:
        return "ONNX has no small, repeatable node test of it with plain tensors and attributes"
    usable = [case for case in usable if _holds_at(case, schema, schemas)]
    if not usable:
        return f"the installed onnx's node tests are for versions that behave unlike {schema}"
    usable += filter(None, [_as_floats(case, schema) for case in usable])
    usable = [case for case in usable if any(_fits(case, schema, each) for each in registrations)]
    if not usable:
        return "none of ONNX's node tests has types that the kernel is known to be registered for"
    usable = [case for case in usable if provider != CUDA or not _cuda_declines(case)]
    if not usable:
        return "the CUDA provider hands the node in each of ONNX's tests back to the CPU"

    def plainness(case: NodeCase) -> tuple[int | str, ...]:
        return (
            -len(list(novelties(case, steps))),
            # Never ruled out: a case is often listed because of the very gap that is being filled.
            known_failure(case, provider, failures) is not None,
            any(not tensor.values for tensor in case.tensors),
            any("float16" in tensor.type for tensor in case.tensors),  # which older GPUs lack
            len(case.attributes),
            case.name.endswith(_AS_FLOATS),
            case.tensors[0].type != "float",
            sum(len(tensor.values) for tensor in case.tensors),
            case.name,
        )

    return min(usable, key=plainness)


def known_failure(
    case: NodeCase, provider: str, failures: Sequence[KnownFailure]
) -> KnownFailure | None:
    name = f"{case.name.removesuffix(_AS_FLOATS)}_{short_provider(provider)}"
    return next((each for each in failures if each.pattern.search(name)), None)


def novelties(case: NodeCase, steps: Sequence[Step]) -> Iterator[str]:
    """What a case uses that one of the steps brought."""
    for step in steps:
        for name, value in case.attributes.items():
            if value in step.new_values.get(name, ()):
                yield f"{name}={value}"
            elif name in step.new.attributes and name not in step.old.attributes:
                yield name
        for old, new, used in (
            (step.old.inputs, step.new.inputs, case.inputs),
            (step.old.outputs, step.new.outputs, case.outputs),
        ):
            added = zip(new[len(old) :], used[len(old) :], strict=False)
            yield from (parameter.name for parameter, tensor in added if tensor)


def _holds_at(case: NodeCase, schema: Schema, schemas: Sequence[Schema]) -> bool:
    """Whether nothing but types changes between the case's own version and `schema`."""
    own = schema_version((each.version for each in schemas), case.opset)
    if own is None:
        return False
    low, high = sorted((own, schema.version))
    between = [each for each in schemas if low <= each.version <= high]
    return not any(Step(old, new).needs_review for old, new in pairwise(between))


def _typed(case: NodeCase, schema: Schema) -> Iterator[tuple[Tensor, str]]:
    """Each tensor with its parameter's type. The last parameter may be variadic."""
    for parameters, tensors in ((schema.inputs, case.inputs), (schema.outputs, case.outputs)):
        for index, tensor in enumerate(tensors):
            if tensor and parameters:
                yield tensor, parameters[min(index, len(parameters) - 1)].type


def _fits(case: NodeCase, schema: Schema, registration: Registration) -> bool:
    for tensor, variable in _typed(case, schema):
        allowed = schema.types.get(variable, frozenset([variable]))
        if tensor.type not in allowed & registration.types.get(variable, allowed):
            return False
    return registration.types_known


def _as_floats(case: NodeCase, schema: Schema) -> NodeCase | None:
    """A case of small integers as floats, if the operator only moves its elements about.

    ONNX tests Pad's `wrap` on int32 alone, which the CUDA kernel does not take. An operator that
    can as well pass strings from an input to an output cannot be computing anything with them.
    """
    variable = schema.outputs[0].type
    moved = [tensor for tensor, each in _typed(case, schema) if each == variable]
    if (
        "string" not in schema.types.get(variable, ())
        or not any(tensor in moved for tensor in case.inputs)
        or any("int" not in tensor.type for tensor in moved)
        or any(abs(value) > 2**24 for tensor in moved for value in tensor.values)
    ):
        return None
    inputs, outputs = (
        tuple(replace(each, type="float") if each and each in moved else each for each in tensors)
        for tensors in (case.inputs, case.outputs)
    )
    return replace(case, name=case.name + _AS_FLOATS, inputs=inputs, outputs=outputs)


def _is_random(case: NodeCase, schema: Schema) -> bool:
    """Dropout copies its input unless a third input puts it in training mode."""
    return "seed" in schema.attributes and (case.op != "Dropout" or len(case.inputs) > 2)


def _cuda_declines(case: NodeCase) -> bool:
    """The nodes that CUDAExecutionProvider::GetCapability leaves to the CPU, kernel or not."""
    attributes = case.attributes
    if case.op in ("RNN", "GRU", "LSTM"):
        unsupported = {"activations", "activation_alpha", "activation_beta", "clip", "layout"}
        return (
            any(map(attributes.get, (*unsupported, "input_forget")))
            or (case.op == "GRU" and attributes.get("linear_before_reset") != 1)
            or len(case.inputs) > 7  # LSTM's peepholes
        )
    if case.op == "ConvTranspose":
        return not attributes.keys().isdisjoint({"pads", "auto_pad", "output_shape"})
    return bool(attributes.get("select_last_index"))
