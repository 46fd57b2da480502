#!/usr/bin/env bash
# Installs Proviso outside the checkout, from a wheel and from a git URL, and runs the demo from each.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
trap '"$scratch/venv/bin/proviso" stop || true; rm -rf "$scratch"' EXIT
cd "$scratch"

"$checkout/.venv/bin/python" -m build --wheel --outdir dist "$checkout" >/dev/null
"$checkout/.venv/bin/python" -m venv venv

for source in dist/*.whl "git+file://$checkout"; do
  export PROVISO_HOME=$(mktemp -d -p "$scratch")
  venv/bin/pip uninstall --quiet --yes proviso 2>/dev/null
  venv/bin/pip install --quiet --constraint "$checkout/constraints.txt" "$source"
  venv/bin/proviso demo >demo.txt
  venv/bin/proviso stop
  grep -q '^Ja, aber nur wenn «Aktive Delegation» und «Ärztliche Verordnung» zutreffen\.$' demo.txt
  echo "The demo works when installed from $source."
done
