packages:
  - packages/*

verifyDepsBeforeRun: install

# Their binaries come in platform packages, so no install script needs to run.
allowBuilds:
  esbuild: false
  msgpackr-extract: false
