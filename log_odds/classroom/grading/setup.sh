#!/usr/bin/env bash
# Gradescope runs this once, as root, in the unpacked zip: /autograder/source.
set -euo pipefail
cd "$(dirname "$0")"
top=$(dirname "$PWD")
umask 022

# Learners' code may run as `nobody`, so all of this must lie outside root's home.
python3 -m pip install --quiet --target "$top/uv" uv
export UV_PYTHON_INSTALL_DIR=$top/python UV_NO_CACHE=1 PATH=/usr/local/bin:/usr/bin:/bin
uv=$top/uv/bin/uv
"$uv" venv --quiet --python "$(cat python-version)" "$top/env"
"$uv" pip install --quiet --python "$top/env/bin/python" --compile-bytecode -r requirements.txt

packages=$(echo "$top"/env/lib/python*/site-packages)
for package in helpers log_odds; do
  cp -r $package "$packages"
  "$top/env/bin/python" -m compileall -q "$packages/$package"
  chmod -R a+rX,go-w "$packages/$package"
done
