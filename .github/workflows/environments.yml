name: Environments

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The tests update folders that a release made.
      - uses: actions/setup-python@v7
        with:
          # Colab has 3.13. The last is the default, and the lowest versions are resolved for it.
          python-version: |
            3.13
            3.11
          cache: pip
          cache-dependency-path: requirements*.txt
      - run: sudo apt-get update && sudo apt-get install -y bubblewrap
      - run: make --keep-going environments-test
