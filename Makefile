# Each target sets up whatever it needs, inside this folder.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-quick test-windows test-arm lint images

demo: .venv/installed
	@$(BIN)/starbattle generate --size 10 --stars 2 --difficulty hard

test: lint
	@tests/find_browser.sh $(BIN)
	@$(BIN)/python -m compileall -q starbattle # Many tests start a process, which imports it.
	$(BIN)/pytest -n auto --dist worksteal

test-quick: .venv/installed-dev
	@$(BIN)/python -m compileall -q starbattle
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

# Every test file must import on Windows. The pinned results, packs, files and the command run there.
# Two files are not imported, because they need pydantic, whose Rust library Wine 8 cannot load.
test-windows: .venv-windows/installed
	tests/platforms/windows.sh -m pytest --collect-only -qqq \
	  --ignore tests/formats/test_dicts.py --ignore tests/test_back_end_example.py
	tests/platforms/windows.sh -m pytest tests/released tests/pack tests/parallel tests/cli

# Compiling is slow under qemu, so conftest.py, which compiles every kernel, is left out.
# The seeds are those of an easy, a medium, a hard and an expert 10x10.
ARM_SEEDS ?= 56 57 58 59
test-arm: .venv-arm/installed
	tests/platforms/arm.sh -m pytest --noconftest \
	  $(ARM_SEEDS:%='tests/released/test_results.py::test_a_seed_gives_the_same_board_rating_and_score[%]')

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

.venv-%/installed: pyproject.toml tests/platforms/%.sh | $(BIN)/python
	PYTHON=$(BIN)/python tests/platforms/$*.sh install
	@touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
