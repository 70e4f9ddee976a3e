PYTHON ?= python3
BIN := .venv/bin
# Jupyter refuses to start as root, the only user in many containers, unless told to.
AS_ROOT := $(if $(filter 0,$(shell id -u)),--allow-root)
PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --fork-strategy fewest \
	--custom-compile-command "make pins" pyproject.toml

.PHONY: lab test browser-test lint refresh pins

lab: .venv/installed
	$(BIN)/jupyter lab $(AS_ROOT) --LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb $(ARGS)

test: .venv/installed
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 $(ARGS)

browser-test: .venv/installed-dev
	$(BIN)/pytest tests/browser $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

refresh: .venv/installed
	$(BIN)/python -m tools.refresh $(ARGS)

pins: .venv/installed-dev
	$(PIN) --output-file requirements.txt $(ARGS)
	$(PIN) --extra dev --constraint requirements.txt --output-file requirements-dev.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) tools/require_python.py
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -r requirements.txt
	$(BIN)/pip install --quiet --no-deps -e .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@
