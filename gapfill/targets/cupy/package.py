"""Renders every file of the generated package."""

import re
from collections.abc import Iterable, Iterator

from gapfill.analysis.support import implemented, registered_schemas, template_of
from gapfill.core.families import Catalog
from gapfill.core.kernels import KernelSet
from gapfill.core.schemas import History
from gapfill.targets.cupy.context import Operator, resolve
from gapfill.targets.cupy.python_text import Code, call, expression, module_name
from gapfill.targets.cupy.type_lists import TypeLists
from gapfill.targets.rendering import SUFFIX, Renderer, collected, is_partial

_PACKAGE = "package"  # the family whose files every generated package has
_REGISTRATIONS = "registrations/family.py.j2"  # its template that is rendered once a family
_OWN_TESTS = "tests/test_own.py.j2"  # and once for each operator whose kernel is the user's
_IMPORTS_GAPFILL = re.compile(r"^from gapfill\b.* import ", re.MULTILINE)


def render_package(kernels: KernelSet, history: History, catalog: Catalog) -> dict[str, str]:
    """The text of each file by its path in the package; nothing if no kernel is gapfill's.

    A family's `kernels/pad.cu.j2` becomes `kernels/pad.cu`, and so on for each of its templates.
    What the manifest registers and no template implements is left out.
    """
    if not any(map(kernels.is_generated, kernels.providers)):
        return {}
    renderer = python_renderer(catalog)
    families = _operators_by_family(kernels, history, catalog)
    files = (
        *_family_files(renderer, families, catalog),
        *_own_tests(renderer, kernels, history, catalog),
    )
    return collected((path, _with_imports_left_alone(text)) for path, text in files)


def _with_imports_left_alone(text: str) -> str:
    """Whether gapfill's imports sort among NumPy's depends on the project around the package."""
    if not _IMPORTS_GAPFILL.search(text):
        return text
    header, _, body = text.partition("\n")
    return f"{header}\n# isort: skip_file\n{body}"


def python_renderer(catalog: Catalog) -> Renderer:
    renderer = Renderer(catalog)
    renderer.environment.globals.update(call=call, code=Code)
    renderer.environment.filters["python"] = expression
    return renderer


def _family_files(
    renderer: Renderer, families: dict[str, list[Operator]], catalog: Catalog
) -> Iterator[tuple[str, str]]:
    for family in _with_used([_PACKAGE, *families], catalog):
        operators = families.get(family, [])
        for template in catalog.families[family].files:
            if template.startswith("tests/test_") and not operators and family != _PACKAGE:
                continue  # the family only lends its kernels to another
            if template not in (_REGISTRATIONS, _OWN_TESTS) and not is_partial(template):
                text = renderer.file(family, template, operators=operators, families=families)
                yield template.removesuffix(SUFFIX), text
    for family, operators in families.items():
        lists = TypeLists(operators)
        text = renderer.file(_PACKAGE, _REGISTRATIONS, operators=operators, type_lists=lists)
        yield f"registrations/{family}.py", text


def _own_tests(
    renderer: Renderer, kernels: KernelSet, history: History, catalog: Catalog
) -> Iterator[tuple[str, str]]:
    """These follow the manifest and not the template, so they fail until the kernel is there."""
    for key, registrations in kernels.operators.items():
        implementation = catalog.implementation(key.domain, key.op)
        if not kernels.is_generated(key.provider) or (implementation and not implementation.owned):
            continue
        if versions := [each.version for each in registered_schemas(registrations, history)]:
            text = renderer.file(_PACKAGE, _OWN_TESTS, key=key, versions=versions)
            yield f"tests/test_{module_name(key.op)}_nodes.py", text


def _operators_by_family(
    kernels: KernelSet, history: History, catalog: Catalog
) -> dict[str, list[Operator]]:
    real, _ = implemented(kernels, history, catalog)
    families: dict[str, list[Operator]] = {}
    for key, registrations in sorted(real.operators.items()):
        if implementation := template_of(key, kernels, catalog):
            operator = resolve(implementation, registrations, history)
            families.setdefault(implementation.family, []).append(operator)
    return dict(sorted(families.items()))


def _with_used(families: Iterable[str], catalog: Catalog) -> list[str]:
    needed = list(families)
    for family in needed:
        needed += [used for used in catalog.families[family].uses if used not in needed]
    return needed
