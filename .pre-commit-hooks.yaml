# Each hook reads the whole source, so it takes no file names. Give it options under `args`.
- id: gapfill-audit
  name: gapfill audit
  description: Fail when an ONNX schema version has no kernel.
  entry: gapfill audit
  language: python
  pass_filenames: false
  always_run: true
- id: gapfill-generate
  name: gapfill generate --check
  description: Fail when a generated file is stale.
  entry: gapfill generate --all --check
  language: python
  pass_filenames: false
  always_run: true
- id: gapfill-docs
  name: gapfill docs --check
  description: Fail when the kernel table is stale.
  entry: gapfill docs --check
  language: python
  pass_filenames: false
  always_run: true
