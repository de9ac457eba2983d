BIN := .venv/bin
# Tests and benchmarks start the game hundreds of times, and must not compile it at each.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test soak browser engines lint locales bench screenshot installs lowest

play: .venv/.game
	@$(BIN)/firephase

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

soak: .venv/.dev
	FIREPHASE_SOAK_MINUTES=$(or $(MINUTES),30) $(BIN)/pytest -q -s tests/test_soak.py -k after_battle

browser: .venv/.browser
	$(BIN)/pytest -q tests/browser

# In a network namespace, since these browsers call home by themselves.
engines: .venv/.engines
	unshare --map-root-user --net sh -ec 'ip link set lo up; xvfb-run -a $(BIN)/pytest -q tests/browser/engines.py'

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

locales: .venv/.dev
	$(BIN)/python scripts/catalogues.py

bench: .venv/.game
	$(BIN)/python -m benchmarks

screenshot: .venv/.game
	$(BIN)/python scripts/screenshot.py

FROM ?= wheel sdist git
installs: .venv/.dev
	$(BIN)/python scripts/check_install.py $(FROM)

lowest: .venv/.dev
	$(BIN)/python scripts/check_install.py lowest

.venv/.python:
	@sh scripts/make_venv.sh $(PYTHON)
	@touch $@

.venv/.game: pyproject.toml | .venv/.python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | .venv/.python
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/.game

.venv/.browser .venv/.engines: .venv/.%: .venv/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable '.[$*]'
	@touch $@
