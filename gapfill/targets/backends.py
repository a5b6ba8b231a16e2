"""Renders a provider's registrations from the user's own templates, in any language."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gapfill.analysis.support import implemented
from gapfill.core.elements import sorted_types, united
from gapfill.core.families import Catalog, Family
from gapfill.core.kernels import KernelSet, names_provider, schema_domain
from gapfill.core.schemas import History, Schema
from gapfill.targets.rendering import SUFFIX, Renderer, is_partial


@dataclass(frozen=True, slots=True)
class Entry:
    """A registration as a template sees it."""

    provider: str
    domain: str
    op: str
    start: int
    end: int | None  # None for an open range
    types: Mapping[str, list[str]]
    options: list[str]
    schemas: list[Schema]  # those that the range matches


def renders(family: Family, provider: str) -> bool:
    return any(names_provider(name, provider) for name in family.providers)


def render_backends(
    kernels: KernelSet, history: History, catalog: Catalog
) -> Iterator[tuple[str, str]]:
    """The path and text of each file of every family that names a provider of `kernels`."""
    for family in catalog.families.values():
        if not any(renders(family, provider) for provider in kernels.providers):
            continue
        renderer = Renderer(catalog)
        entries = list(_entries(family, implemented(kernels, history, catalog)[0], history))
        for template in family.files:
            if not is_partial(template):
                text = renderer.file(family.name, template, registrations=entries)
                yield template.removesuffix(SUFFIX), text


def _entries(family: Family, kernels: KernelSet, history: History) -> Iterator[Entry]:
    for key, registrations in sorted(kernels.operators.items()):
        schemas = history.schemas(schema_domain(key.domain), key.op)
        for each in registrations if renders(family, key.provider) else ():
            matched = [schema for schema in schemas if each.versions.matches(schema.version)]
            types = {**united(schema.types for schema in matched), **each.types}
            yield Entry(
                *key,
                each.versions.start,
                each.versions.end,
                {name: sorted_types(listed) for name, listed in types.items()},
                sorted(each.options),
                matched,
            )
