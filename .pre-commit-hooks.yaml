# pre-commit never passes deleted files, so both hooks always run and take no file names. The cache keeps that quick.
- id: shadertool
  name: shadertool
  description: Checks every shaders.xml with the shadertool that is installed.
  language: system
  entry: shadertool validate
  args: [--staged, "."]
  always_run: true
  pass_filenames: false

- id: shadertool-build
  name: shadertool
  description: Checks every shaders.xml with the pinned revision, which it builds on first use.
  language: script
  entry: scripts/run validate
  args: [--staged, "."]
  always_run: true
  pass_filenames: false
