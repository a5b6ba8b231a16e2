"""Everything that a set of plans changes in a checkout, and what it leaves to a person."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gapfill.analysis.plan import Plan
from gapfill.core.cases import NodeCase
from gapfill.core.changes import Change
from gapfill.core.kernels import NHWC_DOMAIN, KernelSet, short_provider
from gapfill.core.ort.checkout import Checkout, Surroundings
from gapfill.core.schemas import History
from gapfill.targets.ort import checklist, gtest
from gapfill.targets.ort.examples import choose_case, known_failure, novelties
from gapfill.targets.ort.growth import Growth
from gapfill.targets.ort.kernels import rewrite_kernels
from gapfill.targets.ort.rows import rewrite_rows
from gapfill.targets.outcome import Outcome


def fill(
    checkout: Checkout,
    around: Surroundings,
    kernels: KernelSet,
    plans: Sequence[Plan],
    cases: Sequence[NodeCase],
    history: History,
) -> Outcome:
    rewrite = rewrite_kernels(checkout, kernels, plans, around.macros)
    after = Checkout(checkout.root, {**checkout.files, **rewrite.files})
    done = [plan for plan in plans if plan.key not in rewrite.refused and plan.missing]
    table, items = _table(around, rewrite.growth)
    tests = dict(around.tests)
    for plan in done:
        items += checklist.types(plan, after)
        items += checklist.deprecation(plan, after)
        items += checklist.version_branches(plan, after, around.headers)
        if plan.key.domain != NHWC_DOMAIN:
            items += checklist.optimizers(plan, around.optimizers)
            items += checklist.other_providers(plan, after, around.other_providers)
            items += _add_test(plan, after, tests, around, cases, history)
    changes = [
        *(
            Change(Path(name), checkout.files[name].source.text, file.source.text)
            for name, file in rewrite.files.items()
        ),
        Change(Path(around.table_name), around.table_text, table),
        *(Change(Path(name), around.tests[name], text) for name, text in tests.items()),
    ]
    pending = tuple(change for change in changes if change.before != change.after)
    return Outcome(pending, rewrite.refused, tuple(dict.fromkeys(items)))


def _table(around: Surroundings, growth: Growth) -> tuple[str, list[str]]:
    name, text = around.table_name, around.table_text
    if growth and not text:
        return text, [f"{name}: not updated, since it is missing."]
    text, missing = rewrite_rows(text, around.table_rows, growth)
    # The table is made from one build, and has no section for what that build left out.
    sections = {row.key[:2] for row in around.table_rows}
    return text, [
        f"{name}: has no row for {key.op} {versions} under {key.provider}, so none was split."
        for key, versions in missing
        if key[:2] in sections or key.domain != NHWC_DOMAIN
    ]


def _add_test(
    plan: Plan,
    after: Checkout,
    tests: dict[str, str],
    around: Surroundings,
    cases: Sequence[NodeCase],
    history: History,
) -> Iterator[str]:
    """Add the operator's test to `tests`, and yield whatever it leaves untested."""
    key, schema = plan.key, plan.crossings[-1].schema
    steps = [crossing.step for crossing in plan.crossings if crossing.step]
    name = gtest.test_file(key.op, tests)
    where = name or checklist.newest_definitions(plan, after)[0].location
    subject = f"{schema} on {short_provider(key.provider).upper()}"
    if name and f" {gtest.test_name(key, schema.version)})" in tests[name]:
        return
    schemas = history.schemas(key.domain, key.op)
    case = choose_case(cases, schemas, steps, plan.newest, around.known_failures)
    if name is None:
        cause = "no file under onnxruntime/test/providers/cpu tests the operator"
    elif around.has_old_tester:
        cause = "this checkout's OpTester is too old"
    elif isinstance(case, str):
        cause = case
    elif text := gtest.add_test(name, tests[name], key, schema.version, case):
        tests[name] = text
        if failure := known_failure(case, key.provider, around.known_failures):
            yield (
                f"{failure.location}: the new test of {subject} has the values of a node test that "
                "is listed as failing here. If the gap was the cause, remove the entry; if not, "
                "the test will fail too."
            )
        for step in steps:
            if step.needs_review and not any(novelties(case, [step])):
                yield f"{name}: the new test of {subject} may not exercise what {step} changed."
        return
    else:
        cause = "the end of the file's test namespace could not be found"
    yield f"{where}: no test was added for {subject}, since {cause}."
