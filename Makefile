# Each target sets up what it needs in $(VENV). `make help` lists them.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# A value is one argument, whatever quotes or spaces it holds.
quoted = $(if $(value $1),'$(subst ','\'',$(value $1))')
unexport PROBLEM SOLUTION SUBMISSIONS OUT CONTEST
# SOLUTION alone is enough for a file under solutions/<id>/.
problem = $(or $(call quoted,PROBLEM),$(if $(value SOLUTION),$(solution_folder)))
solution_folder = $(if $(findstring solutions/,$(value SOLUTION)),"$$(basename "$$(dirname $(call quoted,SOLUTION))")",$(error name the problem too, as in PROBLEM=knight))

.PHONY: judge grade stress audit harden statements serve test-quick test test-slow lint bench help

judge: $(VENV)/run.stamp ## Judge every solution; or PROBLEM=knight, SOLUTION=my.cpp, FLAGS=-v
	@$(BIN)/judge run $(problem) $(call quoted,SOLUTION) $(FLAGS)

grade: $(VENV)/run.stamp ## Grade the example class; or SUBMISSIONS=class.zip, PROBLEM=knight
	@$(BIN)/judge grade $(or $(call quoted,SUBMISSIONS),docs/example-class) $(if $(value PROBLEM),--problem $(call quoted,PROBLEM)) $(FLAGS)

stress: $(VENV)/run.stamp ## Search for inputs that break PROBLEM=knight SOLUTION=my.cpp
	@$(BIN)/judge stress $(problem) $(call quoted,SOLUTION) $(FLAGS)

audit: $(VENV)/run.stamp ## Test the problems themselves; or PROBLEM=knight
	@$(BIN)/judge audit $(call quoted,PROBLEM) $(FLAGS)

harden: $(VENV)/run.stamp ## Build strong tests for PROBLEM=knight; FLAGS=--save adds them
	@$(BIN)/judge harden $(or $(call quoted,PROBLEM),$(error name a problem, as in PROBLEM=knight)) $(FLAGS)

statements: $(VENV)/statements.stamp ## Write statements.pdf; or OUT=page.html, PROBLEM=knight
	@$(BIN)/judge statement $(call quoted,PROBLEM) --out $(or $(call quoted,OUT),statements.pdf) $(FLAGS)

serve: $(VENV)/serve.stamp ## Open a practice contest; or CONTEST=contest.yaml, FLAGS="--port 8080"
	@$(BIN)/judge serve $(call quoted,CONTEST) $(FLAGS)

test-quick: $(VENV)/dev.stamp ## Run a quick few tests, which need no compiler
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal -m quick $(FLAGS)

test: $(VENV)/dev.stamp ## Run the test suite
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal -m "not slow" $(FLAGS)

test-slow: $(VENV)/dev.stamp ## Run the slow matrices: the shipped solutions, the other languages, and the server
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal -m slow $(FLAGS)

lint: $(VENV)/dev.stamp ## Check style, types and the import layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/serve.stamp $(VENV)/oj/bin/oj ## Time every kind of work; or some, as with FLAGS="rejudge stress"
	@$(BIN)/python -m compileall -q judge checkers
	@$(BIN)/python benchmarks/compare.py $(VENV)/oj/bin/oj $(FLAGS)

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-12s%s\n", $$1, $$2}'

$(VENV)/run.stamp: pyproject.toml requirements/run.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("judge needs Python 3.11 or newer: try make PYTHON=python3.12")'
	@echo "Setting up $(VENV), once..." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) -r requirements/run.txt
	@$(INSTALL) --no-build-isolation --editable .
	@$(BIN)/python -m compileall -q judge checkers
	@touch $@

$(VENV)/statements.stamp: $(VENV)/run.stamp requirements/statements.txt
	@$(INSTALL) -r requirements/statements.txt
	@touch $@

$(VENV)/serve.stamp: $(VENV)/run.stamp requirements/serve.txt requirements/statements.txt
	@echo "Installing what a contest needs, once..." >&2
	@$(INSTALL) -r requirements/serve.txt
	@touch $@

$(VENV)/dev.stamp: $(VENV)/run.stamp $(wildcard requirements/*.txt)
	@$(INSTALL) -r requirements/dev.txt
	@touch $@

$(VENV)/oj/bin/oj: | $(VENV)/run.stamp
	@$(PYTHON) -m venv $(VENV)/oj
	@$(VENV)/oj/bin/python -m pip install --quiet --disable-pip-version-check online-judge-tools==11.5.1 setuptools
