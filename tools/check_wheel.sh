#!/usr/bin/env bash
# Install the wheel in a new environment, with the lowest versions that it allows. There, run the
# unit tests, and the notebooks that it copies. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
uv=.venv/bin/uv

# Building from a copy keeps files left by an earlier build out of the wheel.
mkdir "$scratch/source"
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$scratch/source"
$uv venv --quiet --python .venv/bin/python "$scratch/env"
python=$scratch/env/bin/python
$uv build --quiet --python "$python" --wheel --out-dir "$scratch" "$scratch/source"
$uv pip install --quiet --python "$python" --compile-bytecode \
  --constraint requirements-lowest.txt "$(echo "$scratch"/*.whl)[teach,test]"

# The tests import the packages beside them, which must be the wheel's, and read git's history.
for package in helpers log_odds; do
  installed=$(echo "$scratch"/env/lib/*/site-packages/$package)
  diff -r -x __pycache__ -x data -x docs -x notebooks $package "$installed"
  rm -r "$scratch/source/$package"
  ln -s "$installed" "$scratch/source"
done
ln -s "$PWD/.git" "$scratch/source"
cd "$scratch/source"

# A folder that norecursedirs hides is dropped when its parent is named too, so these run apart.
pytest=("$python" -m pytest --quiet --numprocesses=auto --maxprocesses=4)
"${pytest[@]}" tests "$@"
"${pytest[@]}" --dist=load tests/installed "$@"
