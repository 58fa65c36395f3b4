# Each target sets up whatever it needs, in .venv. Pass options on with ARGS="...".
PYTHON ?= python3
BIN := .venv/bin
# More workers than two cores have, since some tests spend their time waiting.
PYTEST := $(BIN)/pytest -q -n 3 --dist worksteal

.PHONY: play run test test-slow lint docs freeze

play: .venv/ready
	@$(BIN)/sitrep play $(ARGS)

run: .venv/ready
	@$(BIN)/sitrep run

test: .venv/ready-to-test
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/ready-to-test
	$(PYTEST) -m slow $(ARGS)

lint: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

docs: .venv/ready
	$(BIN)/python -m bot.docs docs

freeze: .venv/ready-to-test
	SET=$(or $(SET),$(error Name the set, as in make freeze SET=2)) \
		$(BIN)/python -m pytest -q -p tests.frozen.freezing tests/systems

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Sitrep needs Python 3.11 or later. Name one with PYTHON=python3.11.")'
	$(PYTHON) -m venv .venv

.venv/ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e . < /dev/null
	@touch $@

.venv/ready-to-test: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]' < /dev/null
	@touch .venv/ready $@
