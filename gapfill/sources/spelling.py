"""Domains and types as tables and dumps spell them."""

from collections.abc import Iterable

from gapfill.core.elements import short_type
from gapfill.core.errors import Location
from gapfill.core.schemas import ONNX_DOMAIN


def read_domain(spelling: str) -> str:
    return spelling or ONNX_DOMAIN


def read_types(spellings: Iterable[str], location: Location) -> frozenset[str]:
    return frozenset(map(short_type, spellings))
