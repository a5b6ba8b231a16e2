"""A model check as findings, each with its mends."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gapfill.analysis.mends import Mends
from gapfill.analysis.model.check import ANY_OPERATOR, Group, ModelCheck
from gapfill.analysis.model.kernels import Reason
from gapfill.analysis.model.placement import Landing, Runtime
from gapfill.analysis.subject import Subject
from gapfill.core.errors import Location
from gapfill.core.findings import Finding, Severity
from gapfill.core.kernels import OperatorKey, short_provider
from gapfill.core.schemas import ONNX_DOMAIN

HARMLESS = "shape-computation"
CODES: Mapping[str, str] = {
    Reason.VERSION: "Nodes whose schema version the provider does not register",
    Reason.TYPE: "Nodes whose types the provider does not register",
    Reason.NO_KERNEL: "Nodes of an operator that the provider has no kernel for",
    Reason.DEPRECATED: "Nodes of a deprecated operator version",
    Reason.OPSET: "An opset that the runtime does not load",
    Reason.IR_VERSION: "An IR version that the runtime does not load",
    Reason.UNKNOWN: "Nodes whose operator or types are unknown",
    HARMLESS: "A gap in a shape computation, which belongs on the CPU anyway",
}


@dataclass(frozen=True, slots=True)
class Explainer:
    runtime: Runtime
    mends: Mends
    subjects: Mapping[OperatorKey, Subject]

    def findings(self, check: ModelCheck) -> Iterator[Finding]:
        for group in (*check.gaps, *check.harmless):
            if miss := group.landing.miss:
                message = f"{_subject(group)}: {miss.detail}."
                if group in check.harmless:
                    message += " This is a shape computation, which belongs on the CPU anyway."
                    yield self._finding(check, group, HARMLESS, Severity.NOTE, message)
                else:
                    mend = f"{self.for_owner(group)} {self.for_maintainer(group)}".strip()
                    yield self._finding(check, group, miss.reason, Severity.ERROR, message, mend)
        for group in check.unknown:
            severity = Severity.NOTE if group.landing.certain else Severity.WARNING
            message = f"{_nodes(group)}: {group.landing.doubt}."
            yield self._finding(check, group, Reason.UNKNOWN, severity, message)

    def for_owner(self, gap: Group) -> str:
        if gap.export_opset:
            return f"Export at opset {gap.export_opset}."
        miss = gap.landing.miss
        match miss and (Reason.TYPE if miss.types else miss.reason):
            case Reason.IR_VERSION:
                return f"Save the model with ir_version={self.runtime.ir_version}."
            case Reason.OPSET:
                limit = self.runtime.opsets[gap.landing.domain]
                return f"Upgrade the runtime, or export at opset {limit} or below."
            case Reason.TYPE:
                return "No opset helps: cast to a registered type."
        return "No opset that can express the model helps: replace the operator."

    def for_maintainer(self, gap: Group) -> str:
        landing, key = gap.landing, self._key(gap.landing)
        if landing.miss is None or landing.version is None:
            return ""
        types = ", ".join(landing.miss.types)
        match landing.miss.reason:
            case Reason.VERSION if key in self.subjects:
                registered = self.runtime.kernels.operators[key]
                if registered[0].versions.start < landing.version:
                    fill = self.mends.fill(self.subjects[key], landing.version)
                    rest = f" Then implement and register {types}." if types else ""
                    return f"Maintainer: {fill}{rest}"
                return f"Maintainer: Implement and register version {landing.version}."
            case Reason.TYPE if types:
                return f"Maintainer: Implement and register {types}."
            case Reason.NO_KERNEL:
                return f"Maintainer: {self.mends.add(key)}"
        return ""

    def _key(self, landing: Landing) -> OperatorKey:
        return OperatorKey(self.runtime.providers[0], landing.domain, landing.op)

    def _finding(
        self,
        check: ModelCheck,
        group: Group,
        code: str,
        severity: Severity,
        message: str,
        mend: str = "",
    ) -> Finding:
        key, version = self._key(group.landing), group.landing.version
        versions = () if version is None else (version,)
        location = Location(check.file)
        return Finding(code, severity, key, versions, message, location, mend, nodes=group.count)


def operator_name(landing: Landing) -> str:
    if landing.op == ANY_OPERATOR and landing.version is None:
        return "The whole model"
    name = landing.op if landing.domain == ONNX_DOMAIN else f"{landing.domain}.{landing.op}"
    version = "" if landing.version is None else f"-{landing.version}"
    return name + version + (f" in {landing.within}" if landing.within else "")


def destination(landing: Landing) -> str:
    if landing.provider is None:
        return "nowhere" if landing.miss else "unknown"
    return short_provider(landing.provider) + (" as float32" if landing.through_float32 else "")


def _nodes(group: Group) -> str:
    return f"{operator_name(group.landing)}, {group.count:,} node{'s' * (group.count != 1)}"


def _subject(group: Group) -> str:
    place = f"on {destination(group.landing)}" if group.landing.provider else "on no provider"
    return f"{_nodes(group)}, {place}"
