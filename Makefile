# Each target sets up whatever it needs, inside this folder.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint images

demo: .venv/installed
	@$(BIN)/starbattle generate --size 10 --stars 2 --difficulty hard

test: lint
	@tests/find_browser.sh $(BIN)
	@$(BIN)/python -m compileall -q starbattle # Many tests start a process, which imports it.
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	@if command -v npm >/dev/null; then \
	  $(MAKE) --no-print-directory node_modules/installed && npm run --silent lint; \
	else \
	  echo "*** npm is missing: the JavaScript is NOT checked ***"; test -z "$$CI"; \
	fi

images: .venv/installed-dev
	$(BIN)/python examples/shape_gallery.py docs/images
	$(BIN)/python docs/make_images.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@ .venv/installed

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
