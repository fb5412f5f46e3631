PYTHON ?= python3
BIN = .venv/bin
COVERAGE = COVERAGE_RCFILE=tests/coverage.toml $(BIN)/coverage
# The shell reads the IDs from the environment, so that they stay text.
PENDING_OPTIONS = $$(for id in $$PENDING; do printf ' --pending=%s' "$$id"; done)

.PHONY: gate approve check test lint mutate bench

gate: .venv/with-base
	$(BIN)/roulette-gate --strict --allow-pending --min-coverage 90

# make approve BY="Your Name" PENDING="table-limit another-id"; either may be left out.
approve: .venv/with-base
	set -f; $(BIN)/roulette-gate --min-coverage 90 --approve "$$BY" $(PENDING_OPTIONS)

lint: .venv/with-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# For a change to the features, the steps or the library. It leaves out the gate's own tests.
check: lint
	$(BIN)/coverage run -m pytest -q
	$(BIN)/coverage report --skip-covered --fail-under 100
	$(MAKE) --no-print-directory gate

test: lint
	$(COVERAGE) erase
	$(COVERAGE) run -m pytest steps -q
	REQUIRE_DEV_EXTRA=1 $(COVERAGE) run -m pytest tests -q -n auto --maxprocesses 8 --dist loadgroup
	$(COVERAGE) combine -q
	$(COVERAGE) report --include 'roulette/*' --fail-under 100
	$(COVERAGE) report --include 'roulette_gate/*' --fail-under 95
	$(COVERAGE) report --include 'steps/*,roulette_bdd/*' --fail-under 95
	$(MAKE) --no-print-directory gate

mutate: .venv/with-dev .venv/with-mutate
	$(BIN)/python tests/mutate_library.py
	$(BIN)/python tests/mutate_gate.py

bench: .venv/with-dev .venv/with-bench
	$(BIN)/python tests/benchmark.py

# One stamp for each extra in pyproject.toml; "base" is the project alone.
.venv/with-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check -e '.$(if $(filter base,$*),,[$*])'
	touch $@ .venv/with-base
