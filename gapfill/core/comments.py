"""One-line comments, for the header of a generated file in any language."""

from pathlib import PurePath

# What ends a comment, by what starts it.
CLOSERS = {"#": "", "//": "", "--": "", ";": "", "%": "", "/*": " */", "<!--": " -->"}
_SUFFIXES = {
    "#": ".py .pyi .bzl .cmake .jl .rb .sh .toml .txt .yaml .yml",
    "//": ".c .cc .cpp .cs .cu .cuh .def .go .h .hip .hpp .inc .java .js .kt .metal .mm .proto .rs"
    " .swift .td .ts .wgsl .zig",
    "--": ".hs .lua .sql",
    "<!--": ".html .md",
}
_OPENERS = {suffix: opener for opener, listed in _SUFFIXES.items() for suffix in listed.split()}


def opener_for(name: str) -> str | None:
    """What starts a comment in a file of that name, if its suffix says."""
    return _OPENERS.get(PurePath(name).suffix)


def opener_of(line: str) -> str:
    return next(opener for opener in CLOSERS if line.startswith(opener))


def comment_line(opener: str, text: str) -> str:
    return f"{opener} {text}{CLOSERS[opener]}\n"
