name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # With a CUDA toolkit and no GPU: device code is compiled and its instructions checked, but it is not run.
  test:
    runs-on: ubuntu-latest
    container: nvidia/cuda:13.0.1-devel-ubuntu24.04
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v4
      - run: ./dev test
      - run: ./dev lint
        if: ${{ !cancelled() }}

  without-cuda:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test host
