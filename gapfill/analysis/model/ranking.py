"""Ranks an audit's findings by the nodes that they cost in the user's own models."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from gapfill.analysis.audit import Audit
from gapfill.analysis.model.check import Group, check_model
from gapfill.analysis.model.kernels import Reason
from gapfill.analysis.model.placement import CPU_PROVIDER, Runtime
from gapfill.core.findings import Finding
from gapfill.core.kernels import OperatorKey
from gapfill.core.models import Model

_REASONS = {
    "unbounded": Reason.VERSION,
    "missing": Reason.VERSION,
    "before-first": Reason.VERSION,
    "beyond-opset": Reason.VERSION,
    "no-kernel": Reason.NO_KERNEL,
    "lost-type": Reason.TYPE,
    "gained-type": Reason.TYPE,
}


def ranked(audit: Audit, models: Iterable[Model], runtime: Runtime) -> Audit:
    """Each of the runtime's providers is tried on its own, with only the CPU behind it."""
    # A gap costs its nodes even in a model whose opset the runtime has yet to load.
    runtime = replace(runtime, opsets={}, ir_version=None)
    gaps: dict[OperatorKey, list[Group]] = defaultdict(list)
    for model in models:
        for provider in runtime.providers:
            order = tuple(dict.fromkeys((provider, CPU_PROVIDER)))
            alone = replace(runtime, providers=order)
            for gap in check_model(model, alone).gaps:
                gaps[OperatorKey(provider, gap.landing.domain, gap.landing.op)].append(gap)
    costed = (
        replace(finding, nodes=sum(g.count for g in gaps[finding.key] if _causes(finding, g)))
        for finding in audit.findings
    )
    return replace(audit, findings=tuple(sorted(costed, key=lambda f: -(f.nodes or 0))))


def _causes(finding: Finding, gap: Group) -> bool:
    miss = gap.landing.miss
    if miss is None or miss.reason is not _REASONS.get(finding.code):
        return False
    if miss.reason is Reason.TYPE and not set(miss.types) & set(finding.details):
        return False
    return gap.landing.version in finding.versions
