packages:
  - packages/*

verifyDepsBeforeRun: install

# Their binaries come ready built, so no install script needs to run.
allowBuilds:
  "@photostructure/sqlite": false
  esbuild: false
  msgpackr-extract: false

# Dependencies of the build and test tools, at their last versions for Node 20.
overrides:
  ast-kit: 3.0.0-beta.1
  ast-kit>@babel/parser: 8.0.0-rc.3
  "@babel/types@8.0.0-rc.3>@babel/helper-string-parser": 8.0.0-rc.3
  light-my-request: ~6.6.0
