# Each target makes the environment that it needs in .venv, from Python 3.11 or later alone.

PYTHON ?= python3
WORLD ?= chess
BIN := .venv/bin

.PHONY: play studio install test test-long lint format clean

play: .venv/has-core
	@$(BIN)/solworld play $(WORLD) $(FLAGS)

studio: .venv/has-studio
	@$(BIN)/solworld studio $(WORLD) $(FLAGS)

install: .venv/has-all

test: .venv/has-dev
	$(BIN)/python -m pytest -n auto --dist worksteal -q $(FLAGS)

test-long: .venv/has-dev
	$(BIN)/python -m pytest -n auto --dist worksteal -q -m long $(FLAGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy solworld

format: .venv/has-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

clean:
	rm -rf .venv build dist solworld.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo "solworld needs Python 3.11 or later; name one: make PYTHON=python3.12" >&2; exit 2; }
	$(PYTHON) -m venv .venv

# `has-core` is the package alone. Any other name is an extra of pyproject.toml.
.venv/has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv ..." >&2
	@$(BIN)/python -m pip install -q --disable-pip-version-check -e ".$(filter-out [core],[$*])" >&2
	@$(BIN)/python -m compileall -q dsl interpreter solworld
	@touch $@
