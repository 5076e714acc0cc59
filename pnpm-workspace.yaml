packages:
  - packages/*
  - apps/*
  - migrations
  - examples/*
  - tooling/bench
  - tooling/{repo,testing,verification}/*

# A fresh clone can run any script straight away.
verifyDepsBeforeRun: install

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
  - fs-ext
  - workerd

# Only miniflare's image binding would use it.
ignoredBuiltDependencies:
  - sharp
