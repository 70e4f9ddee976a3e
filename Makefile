PYTHON ?= python3
BIN := .venv/bin
COMPILE := $(BIN)/uv pip compile --quiet --python-version 3.11 \
	--custom-compile-command "make pins" pyproject.toml
PIN := $(COMPILE) --universal --fork-strategy fewest

.PHONY: lab test variation-test browser-test grading-test hub-test colab-test \
	release-test platform-test lowest-test sandbox-test environments-test site lint refresh pins

lab: .venv/installed
	$(BIN)/log-odds .

test: .venv/installed
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 $(ARGS)

variation-test: .venv/installed
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup tests/notebooks/variations $(ARGS)

browser-test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=2 --dist=loadgroup tests/browser $(ARGS)

grading-test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=2 tests/log_odds/classroom/grading/sandboxed $(ARGS)

sandbox-test: .venv/installed-dev
	$(BIN)/pytest tests/whole_course $(ARGS)

hub-test: .venv/installed-dev .venv/node_modules/.bin/configurable-http-proxy
	$(BIN)/pytest tests/hub $(ARGS)

colab-test: .venv/installed-dev
	$(BIN)/pytest tests/colab $(ARGS)

release-test: .venv/installed
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=load tests/releases $(ARGS)

platform-test: .venv/installed-dev
	$(BIN)/python -m tools.check_platforms

lowest-test: .venv/installed-dev
	tools/check_wheel.sh $(ARGS)

environments-test: platform-test sandbox-test hub-test colab-test lowest-test

site: .venv/installed-dev
	$(BIN)/python -m tools.site build/site

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

refresh: .venv/installed
	$(BIN)/python -m tools.contents
	$(BIN)/python -m tools.refresh $(ARGS)

pins: .venv/installed-dev
	$(PIN) --extra test --output-file requirements.txt $(ARGS)
	$(PIN) --extra dev --constraint requirements.txt --output-file requirements-dev.txt $(ARGS)
	$(COMPILE) --extra teach --extra test --resolution lowest-direct --no-annotate \
		--python-platform x86_64-manylinux_2_28 --output-file requirements-lowest.txt $(ARGS)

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

.venv/node_modules/.bin/configurable-http-proxy: | $(BIN)/pip
	npm install --silent --no-save --prefix .venv configurable-http-proxy@5
