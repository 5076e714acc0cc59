name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-latest
    # The oldest supported Node, on Debian, whose packages .ci/run installs.
    container:
      image: node:20.19-bookworm
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Let git read a checkout that the runner's user owns
        run: git config --system --add safe.directory '*'
      - run: .ci/run

  cockroach:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # This job has never been run. Remove this line once it has passed.
    continue-on-error: true
    env:
      JOBCACHE_TEST_DATABASE_URL: postgres://root@127.0.0.1:26257/defaultdb?sslmode=disable
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: "20.19"
      - name: Start CockroachDB
        run: |
          docker run --detach --name cockroach --publish 127.0.0.1:26257:26257 cockroachdb/cockroach:latest-v26.2 \
            start-single-node --insecure --store=type=mem,size=4GiB
          timeout 120 sh -c 'until docker exec cockroach cockroach sql --insecure --execute "select 1"; do sleep 2; done'
      - run: npx -y pnpm@10.34.9 install --frozen-lockfile
      - run: npx -y pnpm@10.34.9 test:postgres --testTimeout=600000 --hookTimeout=600000
