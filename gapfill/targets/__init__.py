"""Targets: each turns a plan or a kernel set into the changes that the writer applies."""
