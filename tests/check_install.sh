#!/usr/bin/env bash
# Installs Proviso outside the checkout from a git URL, runs the demo, and checks that a wheel holds the same files.
set -euo pipefail
checkout=$PWD
scratch=$(mktemp -d)
export PROVISO_HOME=$scratch/home
trap '"$scratch/venv/bin/proviso" stop || true; rm -rf "$scratch"' EXIT
cd "$scratch"

installed_files() {
  venv/bin/pip show --files proviso | sed -n '/^Files:/,$p' | grep -v 'dist-info'
}

"$checkout/.venv/bin/python" -m venv venv
# Most of the dependencies' modules are never imported, and compiling them all takes longer than the demo.
install=(venv/bin/pip install --quiet --no-compile --constraint "$checkout/constraints.txt")
"${install[@]}" "git+file://$checkout"
venv/bin/proviso demo >demo.txt
grep -q '^Ja, aber nur wenn «Aktive Delegation» und «Ärztliche Verordnung» zutreffen\.$' demo.txt
venv/bin/python -c 'import proviso, connectors.cli.serving, connectors.slack.front_end, connectors.teams.front_end'
installed_files >from-git.txt

"$checkout/.venv/bin/python" -m build --wheel --outdir dist "$checkout" >/dev/null
"${install[@]}" --force-reinstall --no-deps dist/*.whl
installed_files | diff from-git.txt -
echo "The demo works when installed from a git URL, and a wheel installs the same files."
