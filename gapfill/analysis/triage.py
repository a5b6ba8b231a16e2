"""How much a gap matters, and what filling it takes."""

from collections.abc import Sequence

from gapfill.analysis.subject import Subject
from gapfill.core.findings import Triage
from gapfill.core.schemas import Schema
from gapfill.core.steps import steps

# What exported vision, speech and language models are mostly made of. The list is model-labelled.
COMMON_OPERATORS = frozenset(
    """
    Add And ArgMax Attention AveragePool BatchNormalization Cast Clip Concat ConstantOfShape Conv
    ConvTranspose Cos CumSum DequantizeLinear Div Equal Erf Exp Expand Flatten GRU Gather
    GatherElements GatherND Gelu Gemm GlobalAveragePool Greater GroupNormalization HardSigmoid
    HardSwish Identity If InstanceNormalization LSTM LayerNormalization LeakyRelu Less Log Loop
    MatMul Max MaxPool Min Mul Neg Not Pad Pow QuantizeLinear RMSNormalization Range ReduceMax
    ReduceMean ReduceSum Relu Reshape Resize RotaryEmbedding ScatterND Shape Sigmoid Sin Slice
    Softmax Split Sqrt Squeeze Sub Tanh Tile TopK Transpose Trilu Unsqueeze Where
    """.split()  # noqa: SIM905
)


def triage(subject: Subject, gap: Sequence[Schema], chosen_priority: str | None) -> Triage:
    newest = subject.audited[-1].version
    has_function = all(schema.has_function for schema in gap)
    versions = [schema.version for schema in gap]
    grounded = {
        step.new.version
        for step in steps(subject.audited)
        if step.new.version in versions and subject.ground(step)
    }
    return Triage(
        highest=max(
            min(each.end or each.start, subject.opset)
            for each in subject.ranges
            if each.start <= subject.opset
        ),
        newest=newest,
        reviews=tuple(version for version in versions if version not in grounded),
        priority=chosen_priority
        or _priority(subject.key.op in COMMON_OPERATORS, gap[-1].version == newest, has_function),
        has_function=has_function,
    )


def _priority(is_common: bool, hits_new_models: bool, has_function: bool) -> str:
    if is_common:
        return "P1" if hits_new_models else "P2"
    return "P2" if hits_new_models and not has_function else "P3"
