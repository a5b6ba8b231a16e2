"""Writes a node test as a gtest `OpTester` case, into the file that tests its operator."""

import json
import math
import re
import textwrap
from collections.abc import Iterator

import numpy as np

from gapfill.core.cases import NodeCase, Tensor
from gapfill.core.cpp.source import Source
from gapfill.core.elements import ELEMENTS
from gapfill.core.kernels import OperatorKey, short_provider
from gapfill.core.ort.builders import CPP_TYPES
from gapfill.core.ort.checkout import Texts
from gapfill.core.ort.forms import CUDA, DOMAINS
from gapfill.core.schemas import ONNX_DOMAIN, Default
from gapfill.targets.ort.layout import LINE_LIMIT, Splice, apply, line_end, line_start

_CPP_NAMES = {name: cpp for cpp, name in reversed(CPP_TYPES.items())}
_HALVES = ("float16", "bfloat16")
_LEAST_ABSOLUTE_ERROR = 1e-5  # OpTester's own default for float
_PROVIDERS_HEADER = "test/util/include/default_providers.h"
_KEYS_HEADER = "core/session/onnxruntime_session_options_config_keys.h"
_NAMESPACE = re.compile(r"\bnamespace\s+(?:onnxruntime\s*::\s*)?test\s*\{")
_PLAIN_TEST = re.compile(r"\nTEST\(\s*(\w+)\s*,((?:[^\n]+|\n(?!\}|TEST))*+)")
_INCLUDE = re.compile(r'#[ \t]*include[ \t]*"[^"\n]*"')


def is_writable(case: NodeCase) -> bool:
    """Whether each of its types has literals in C++."""
    elements = (ELEMENTS[tensor.type] for tensor in case.tensors)
    return all(each.bits >= (16 if each.kind == "float" else 8) for each in elements)


def test_file(op: str, tests: Texts) -> str | None:
    """The file that builds the most `OpTester`s of an operator, or else names it most often."""
    tester = re.compile(rf'OpTester\b[^;"]{{0,40}}"{op}"')
    scores = {
        name: (
            op.lower() in re.sub(r".*[\\/]|_", "", name),
            "fp16" not in name,
            len(tester.findall(text)),
            text.count(f'"{op}"'),
        )
        for name, text in tests.items()
        if f'"{op}"' in text
    }
    return max(scores, key=scores.__getitem__, default=None)


def test_name(key: OperatorKey, version: int) -> str:
    return f"{key.op}_Opset{version}_{short_provider(key.provider).title()}"


def add_test(name: str, text: str, key: OperatorKey, version: int, case: NodeCase) -> str | None:
    """The file's text with the case at the end of its `test` namespace, if that can be found."""
    source = Source(name, text)
    end = _namespace_end(source)
    includes = [
        found
        for found in _INCLUDE.finditer(text, 0, end or 0)
        if source.masked[found.start() : found.end()].strip()
        and source.guards_at(found.start()) == source.guards_at(end or 0)
    ]
    if end is None or not includes:
        return None
    lines = _test(f"{_suite(source, key.op)}, {test_name(key, version)}", key, version, case)
    at = line_start(text, end)
    gap = "" if re.search(r"\n[ \t]*\r?\n\Z", text[max(0, at - 80) : at]) else "\n"
    splices = [Splice(at, at, gap + "\n".join(lines) + "\n\n")]
    opening = _NAMESPACE.search(source.code)
    assert opening
    last = max((each.end() for each in includes if each.end() < opening.start()), default=0)
    for header in (
        (_KEYS_HEADER, _PROVIDERS_HEADER) if key.provider == CUDA else (_PROVIDERS_HEADER,)
    ):
        if not any(each[0].endswith(f'{header.rpartition("/")[2]}"') for each in includes):
            after = line_end(text, last or includes[0].end())
            splices.append(Splice(after, after, f'\n#include "{header}"'))
    return apply(text, splices)


def _namespace_end(source: Source) -> int | None:
    """The brace that closes the last `namespace test`, if it begins a line."""
    openings = list(_NAMESPACE.finditer(source.code))
    if not openings:
        return None
    depth, start = 0, openings[-1].end() - 1
    for brace in re.compile("[{}]").finditer(source.code, start):
        # Alternatives often each open the same block, so only the first of them counts.
        if all(branch.is_first for branch in source.guards_at(brace.start())):
            depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            alone = not source.text[line_start(source.text, brace.start()) : brace.start()].strip()
            return brace.start() if alone else None
    return None


def _suite(source: Source, op: str) -> str:
    """The suite of the operator's own tests. gtest lets no plain TEST join one with a fixture."""
    tests = _PLAIN_TEST.findall(source.code)
    named = [suite for suite, _ in tests if suite.lower().startswith(op.lower())]
    using = [suite for suite, body in tests if f'"{op}"' in body]
    return str([*named, *using, f"{op}OpsetTest"][0])


def _test(title: str, key: OperatorKey, version: int, case: NodeCase) -> Iterator[str]:
    provider = f"Default{short_provider(key.provider).title()}ExecutionProvider()"
    constant = next(name for name, domain in DOMAINS.items() if domain == key.domain)
    domain = "" if key.domain == ONNX_DOMAIN else f", {constant}"
    yield f"// The values are those of ONNX's node test {case.name}."
    yield f"TEST({title}) {{"
    if key.provider == CUDA:
        yield f"  auto cuda_ep = {provider};"
        yield "  if (!cuda_ep) {"
        yield '    GTEST_SKIP() << "The CUDA execution provider is not available.";'
        yield "  }"
        yield ""
    yield f'  OpTester test("{key.op}", {version}{domain});'
    for name, value in case.attributes.items():
        yield f'  test.AddAttribute("{name}", {_attribute(value)});'
    for role, tensors in (("Input", case.inputs), ("Output", case.outputs)):
        yield from (_tensor(role, tensor) for tensor in tensors)
    if _computes_floats(case):
        absolute = _float(max(case.atol, _LEAST_ABSOLUTE_ERROR))
        yield f"  test.SetOutputTolerance({absolute}, {_float(case.rtol)});"
    yield ""
    yield "  // Nothing may stand in for the kernel: no optimizer, and no other provider."
    yield "  SessionOptions options;"
    yield "  options.graph_optimization_level = TransformerLevel::Default;"
    if key.provider == CUDA:
        entry = 'AddConfigEntry(kOrtSessionOptionsDisableCPUEPFallback, "1")'
        yield f"  ASSERT_TRUE(options.config_options.{entry}.IsOK());"
        provider = "std::move(cuda_ep)"
    yield f"  test.Config(options).ConfigEp({provider}).RunWithConfig();"
    yield "}"


def _computes_floats(case: NodeCase) -> bool:
    """Whether an output holds floats that are not just copied from an input."""
    given = {value for tensor in case.inputs if tensor for value in tensor.values}
    floats = (each for each in case.outputs if each and ELEMENTS[each.type].kind == "float")
    return any(not given.issuperset(each.values) for each in floats)


def _attribute(value: Default) -> str:
    if isinstance(value, tuple):
        kind = {int: "int64_t", float: "float", str: "std::string"}[type(value[0])]
        return f"std::vector<{kind}>{{{', '.join(map(_bare_attribute, value))}}}"
    assert value is not None
    pattern = {int: "int64_t{{{}}}", float: "{}", str: "std::string({})"}[type(value)]
    return pattern.format(_bare_attribute(value))


def _bare_attribute(value: int | float | str) -> str:
    if isinstance(value, str):
        return json.dumps(value)
    return _literal(value, "float" if isinstance(value, float) else "int64")


def _tensor(role: str, tensor: Tensor | None) -> str:
    if tensor is None:
        return f"  test.AddOptional{role}Edge<float>();"
    opening = f"  test.Add{role}<{_CPP_NAMES[tensor.type]}>("
    head = f"{opening}{json.dumps(tensor.name)}, {{{', '.join(map(str, tensor.shape))}}},"
    values = f"{{{', '.join(_literal(value, tensor.type) for value in tensor.values)}}});"
    if len(head) + 1 + len(values) <= LINE_LIMIT:
        return f"{head} {values}"
    margin = " " * len(opening)
    wrapper = textwrap.TextWrapper(LINE_LIMIT, margin, f"{margin} ", break_on_hyphens=False)
    return f"{head}\n{wrapper.fill(values)}"


def _literal(value: int | float, element: str) -> str:
    if element == "bool":
        return str(bool(value)).lower()
    if element in _HALVES:
        return f"{_CPP_NAMES[element]}({_float(value)})"
    if element in ("float", "double"):
        return _float(value, element)
    if value == -(2**63):
        return "std::numeric_limits<int64_t>::min()"
    return f"{value}ULL" if value >= 2**63 else str(value)


def _float(value: float, element: str = "float") -> str:
    """The shortest literal that reads back as the same value."""
    if math.isnan(value):
        return f"std::numeric_limits<{element}>::quiet_NaN()"
    if math.isinf(value):
        return f"{'-' * (value < 0)}std::numeric_limits<{element}>::infinity()"
    return repr(value) if element == "double" else f"{np.float32(value)!s}f"
