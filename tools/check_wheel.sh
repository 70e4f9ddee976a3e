#!/usr/bin/env bash
# Install the wheel in a new environment outside the checkout, and run the lessons that it copies.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$checkout/.venv/bin/python" -m venv env
# Building from a copy keeps files left by an earlier build out of the wheel.
mkdir source
(cd "$checkout" && cp -R pyproject.toml README.md LICENSE helpers data docs notebooks "$scratch/source")
env/bin/pip wheel --quiet --no-deps ./source
rm -rf source
env/bin/pip install --quiet --constraint "$checkout/requirements.txt" ./*.whl

env/bin/log-odds course --no-launch
diff -r --exclude=.ipynb_checkpoints --exclude=__pycache__ "$checkout/notebooks" course/notebooks
env/bin/pytest --quiet --nbval --nbval-current-env --numprocesses=2 --dist=loadscope course
