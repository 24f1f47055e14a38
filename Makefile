PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
BENCHMARK := $(BIN)/python -m tests.benchmarks

.PHONY: demo run test wire browser lint wheel-check bench soak balance kill fuzz monkey pages commands constraints

demo: $(VENV)/with-demo
	$(BIN)/sumpmaster demo

run: $(VENV)/with-demo
	$(BIN)/sumpmaster run

test: $(VENV)/with-dev
	$(BIN)/pytest -q -n auto

# The bot's real process against a mock of Discord on loopback. SCENES="labels pace" plays only those.
wire: $(VENV)/with-dev
	$(BIN)/python -m tests.wire $(SCENES)

# The demo in a real browser: the chromium on PATH, or else the one that CHROMIUM names.
browser: $(VENV)/with-browser
	$(BIN)/pytest -q tests/browser/demo.py tests/browser/gang.py

lint: $(VENV)/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Installs the wheel away from the checkout, where only what it packs can be found.
wheel-check: $(VENV)/with-dev
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	mkdir "$$scratch/source"; cp -R pyproject.toml README.md bot cogs data "$$scratch/source"; \
	$(BIN)/python -m build --wheel --outdir "$$scratch" "$$scratch/source" > "$$scratch/log" || { cat "$$scratch/log"; exit 1; }; \
	$(PYTHON) -m venv "$$scratch/venv"; \
	"$$scratch/venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -c constraints.txt "$$scratch"/*.whl; \
	cd "$$scratch"; venv/bin/sumpmaster demo --headless > demo.txt; \
	test "$$(grep -c '^.board' demo.txt)" -ge 2; echo "The wheel plays both scenarios."

bench: $(VENV)/with-dev
	$(BENCHMARK).dice
	$(BENCHMARK).order
	$(BENCHMARK).picture
	$(BENCHMARK).presses
	$(BENCHMARK).words
	$(BENCHMARK).move_presses
	$(BENCHMARK).move_spots
	$(BENCHMARK).plans
	$(BENCHMARK).load

soak: $(VENV)/with-dev
	$(BENCHMARK).necromunda_soak
	$(BENCHMARK).necromunda_soak --abilities
	$(BENCHMARK).sewer_fight_soak

balance: $(VENV)/with-dev
	$(BENCHMARK).necromunda_opponent
	$(BENCHMARK).necromunda_balance
	$(BENCHMARK).sewer_fight_opponent
	$(BENCHMARK).sewer_fight_balance

kill fuzz monkey: $(VENV)/with-dev
	$(BENCHMARK).$@

pages commands: $(VENV)/with-dev
	$(BIN)/python -m tests.commands_page
	$(BIN)/python -m tests.rules_pages

constraints:
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	$(PYTHON) -m venv "$$scratch"; "$$scratch/bin/pip" install --quiet -e '.[dev]'; \
	{ head -n 1 constraints.txt; "$$scratch/bin/pip" freeze --exclude-editable; } > "$$scratch/pins"; \
	cp "$$scratch/pins" constraints.txt

$(VENV)/with-%: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e '.[$*]'
	touch $@
