name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The tests run the release's notebooks, and update its folders.
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements*.txt
      - run: .ci/run

  # Windows has no make, so these install as the README's pip route does.
  systems:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest, ubuntu-24.04-arm]
        tensorflow: [true]
        include:
          - { os: macos-15-intel, tensorflow: false }
          - { os: windows-11-arm, tensorflow: false }
    defaults:
      run:
        shell: bash # PowerShell would go on after a command had failed.
    steps:
      - name: Keep the committed line ends, since tests compare bytes
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements.txt
      - name: Install without a compiler
        run: |
          python -m pip install --only-binary=:all: -r requirements.txt
          python -m pip install --no-deps -e .
      - name: Copy the course and run it, in the system's own encoding
        run: python -m pytest --numprocesses=auto --dist=load tests/installed
      - name: Unit tests
        if: ${{ !cancelled() && matrix.tensorflow }}
        run: python -m pytest --numprocesses=auto tests
        env:
          PYTHONUTF8: "1" # Some tests read and write text without naming an encoding.
          # This test reads SIGALRM's timer, which Windows lacks.
          PYTEST_ADDOPTS: >-
            ${{ runner.os == 'Windows' && '--deselect tests/log_odds/checker/test_checker_limits.py::test_an_endless_answer_is_stopped[' || '' }}
