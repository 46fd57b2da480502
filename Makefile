PYTHON ?= python3
BIN := .venv/bin
PIP_OPTIONS := --quiet --constraint constraints.txt
PACKAGES := agent connectors graph_schema migrations proviso
BENCHMARKS ?= accuracy speed retrievers load ingest large_pdf anchoring verdicts checks audit_search scale
# The tests start many processes, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE
HAS_JAVA := $(shell command -v java >/dev/null && command -v mvn >/dev/null && echo yes)

.PHONY: install demo test lint bench soak fit check-install neo4j

install: .venv/installed

demo: install
	$(BIN)/proviso demo

test: .venv/installed-dev neo4j
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Each runs even if one before it has missed its target.
bench: .venv/installed-bench neo4j
	@missed=; for each in $(BENCHMARKS); do \
	  echo "== $$each"; $(BIN)/python -m tests.benchmarks.$$each || missed="$$missed $$each"; \
	done; test -z "$$missed" || { echo "Failed:$$missed"; exit 1; }

soak: .venv/installed-bench neo4j
	$(BIN)/pytest tests/soak --capture=no
	RANDOM_FOLDERS=40 $(BIN)/pytest tests/agent/flow/test_visibility.py

fit: .venv/installed-dev
	$(BIN)/python -m tests.fitting.fit

check-install: .venv/installed-dev
	bash tests/check_install.sh

ifeq ($(HAS_JAVA),yes)
neo4j: deploy/neo4j/lib
else
neo4j:
	@echo "Java or Maven is not installed, so the graph tests run on the embedded engine only, not on Neo4j."
endif

deploy/neo4j/lib: deploy/neo4j/pom.xml
	rm -rf $@ $@.new
	mvn --batch-mode --quiet -f $< dependency:copy-dependencies -DoutputDirectory=lib.new
	mv $@.new $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Proviso needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install $(PIP_OPTIONS) --editable .
	$(BIN)/python -m compileall -q $(PACKAGES)
	touch $@

# Most of these modules are never imported, and compiling them all takes minutes.
.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install $(PIP_OPTIONS) --no-compile --editable '.[dev]'
	touch $@ .venv/installed

.venv/installed-bench: .venv/installed-dev
	$(BIN)/pip install $(PIP_OPTIONS) --no-compile --editable '.[bench]'
	touch $@
