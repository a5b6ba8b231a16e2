"""Turns what `generate` was asked into one plan for each operator concerned."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from gapfill.analysis.history import domain_of, steps_between
from gapfill.analysis.plan import Goal, Plan, plan_operator
from gapfill.analysis.support import is_reviewable, supported
from gapfill.core.errors import InputError, Location
from gapfill.core.families import Implementation
from gapfill.core.findings import GAP_CODES
from gapfill.core.kernels import NEEDS_NO_KERNEL, KernelSet, OperatorKey, schema_domain
from gapfill.core.opsets import require_opset, resolve_opsets
from gapfill.core.schemas import ONNX_DOMAIN, History
from gapfill.core.steps import STEP_NAME, Step

Reviews = Mapping[OperatorKey, frozenset[int]]
Templates = Callable[[OperatorKey], Implementation | None]


@dataclass(frozen=True, slots=True)
class Request:
    ops: tuple[str, ...]  # none for every operator that is registered
    providers: tuple[str, ...] = ()  # full names; none for whichever register the operator
    to: int | None = None
    reviewed: tuple[str, ...] = ()  # as typed: Pad-19
    merge: bool = False
    keep_types: bool = False


def select(
    request: Request, kernels: KernelSet, history: History, adds_to: str | None = None
) -> list[OperatorKey]:
    """The operators meant. One that is not registered yet goes to the provider `adds_to`."""
    registered = [
        key
        for key in kernels.operators
        if (not request.providers or key.provider in request.providers)
        and history.schemas(schema_domain(key.domain), key.op)
        # Templates serve ONNX's own domains, and offer channels-last as an option there.
        and (key.domain in history.opsets or not kernels.is_generated(key.provider))
    ]
    if not request.ops:
        if not registered:
            raise InputError("registers none of ONNX's operators", Location(kernels.source))
        return registered
    keys = []
    for op in dict.fromkeys(request.ops):
        domain = domain_of(op, history)
        found = [key for key in registered if key.op == op]
        named = adds_to in request.providers and all(key.provider != adds_to for key in found)
        if adds_to and (named or not (found or request.providers)):
            found.append(OperatorKey(adds_to, domain, op))
        if not found:
            whose = " or ".join(request.providers or kernels.providers)
            mend = "Its kernels are not gapfill's, so write one and register its first range."
            cause = f"{whose} has no registration of {op} to extend"
            raise InputError(cause, Location(kernels.source), mend)
        keys += found
    return keys


def make_plans(
    request: Request,
    keys: list[OperatorKey],
    kernels: KernelSet,
    history: History,
    templates: Templates,
) -> tuple[list[Plan], Reviews]:
    """The plans that have something to do or to refuse, and the reviews to record."""
    opsets = resolve_opsets(history, kernels.opsets, {}, Location(kernels.source))
    # Each domain counts its own opsets, and ai.onnx is the one that people mean.
    domains = sorted({schema_domain(key.domain) for key in keys})
    aimed = domains[0] if request.ops and len(domains) == 1 else ONNX_DOMAIN
    targets = dict(opsets)
    if request.to is not None:
        require_opset(history, aimed, request.to)
        targets[aimed] = request.to
    granted = dict(_granted(request, keys, history, templates))
    plans = []
    for key in keys:
        domain = schema_domain(key.domain)
        reviewed = granted.get(key, frozenset()).union(kernels.reviews.get(key, ()))
        schemas = history.schemas(domain, key.op)
        template = templates(key)
        if template and not supported(template, schemas, reviewed):
            template = None  # a scaffold that nobody has filled in yet
        goal = Goal(
            targets[domain],
            opsets[domain],
            reviewed,
            merge=request.merge,
            # A checkout's constraints are C++, which is copied and never narrowed.
            keep_types=request.keep_types and kernels.kind == "manifest",
            ort_rules=kernels.kind == "checkout",
            scaffold=template is None and kernels.is_generated(key.provider),
        )
        plan = plan_operator(key, kernels.operators.get(key, ()), schemas, goal, template)
        if not plan.is_empty and (request.ops or _belongs_to_all(plan, kernels)):
            plans.append(plan)
    return plans, granted


def _belongs_to_all(plan: Plan, kernels: KernelSet) -> bool:
    """`--all` fills gaps, and not those that the user has decided to live with."""
    if not plan.missing or plan.key.op in NEEDS_NO_KERNEL:
        return False
    return not any(
        ignore.covers(plan.key, code, plan.missing)
        for ignore in kernels.ignores
        for code in GAP_CODES
    )


def _step(name: str, history: History) -> Step:
    found = STEP_NAME.fullmatch(name.strip())
    if not found:
        raise InputError(f"--reviewed takes a step such as Pad-19, not {name!r}")
    steps = {step.new.version: step for step in steps_between(history, found[1], None, None)}
    if int(found[2]) not in steps:
        known = ", ".join(map(str, steps.values())) or "none"
        raise InputError(f"there is no step {name}", mend=f"The steps of {found[1]}: {known}.")
    return steps[int(found[2])]


def _granted(
    request: Request, keys: list[OperatorKey], history: History, templates: Templates
) -> Iterator[tuple[OperatorKey, frozenset[int]]]:
    steps = [_step(name, history) for name in request.reviewed]
    for step in steps:
        providers = sorted({key.provider for key in keys if key.op == step.new.op})
        if not providers:
            raise InputError(f"--reviewed {step} names an operator that is not being generated")
        if len(providers) > 1 and not request.providers:
            raise InputError(
                f"a review belongs to one kernel, and {' and '.join(providers)} "
                f"each have their own for {step.new.op}",
                mend="Say whose code you have reviewed with --provider.",
            )
    for key in keys:
        own = (s for s in steps if s.new.op == key.op and is_reviewable(s, templates(key)))
        if versions := frozenset(step.new.version for step in own):
            yield key, versions
