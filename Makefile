PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
export DENO_NO_UPDATE_CHECK := 1
PIP := "$(BIN)/python" -m pip install --quiet --disable-pip-version-check
CLIENT := src/ktm/server/client/index.html
GAME_DATA := web/src/game.json
GAME_SOURCES := web/tools/game_data.py $(addprefix src/ktm/game/,rules.py cards.py seating.py) src/ktm/bots/__init__.py src/ktm/bots/ladder.py $(addprefix src/ktm/table/,faces.py pace.py)
CLIENT_SOURCES := $(wildcard src/ktm/languages/*.json) $(GAME_SOURCES) \
	$(shell find web \( -name node_modules -o -name site -o -name tests -o -name __pycache__ \) -prune -o -type f ! -name "wire*" ! -name game.json -print)
WIRE := web/src/wire-schema.json
SITE_PACKAGES := web/site/node_modules/.installed
SITE_PYTHON := build/python/libraries.zip.zst build/python/game.zip.zst
BUNDLER := $(SITE_PACKAGES) $(addprefix web/site/,bundle.js bundle.py left-out.txt)
# Each worker keeps to a run of neighbouring tests, so a browser starts, and Numba compiles, in one of them alone.
# NumPy's idle threads would spin on the other worker's core, and no test trains for long enough to repay JAX's optimiser.
PYTEST := OPENBLAS_NUM_THREADS=1 JAX_DISABLE_MOST_OPTIMIZATIONS=1 "$(BIN)/pytest" -n 2 --dist worksteal
# Without stored bytecode, every process that the tests start compiles the game again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test quick lint lint-python lint-web programs test-web test-python-quick format client site dist pins unbuilt

play: .venv/game  ## Installs the game and starts it. Options go in ARGS.
	@"$(BIN)/ktm" $(ARGS)

test: .venv/tools  ## Installs what is missing, then runs every check and test.
	@$(MAKE) --no-print-directory -j 2 programs lint-python lint-web test-web
	cd web/tools/browsers && deno test --quiet && deno run --quiet --allow-read check.js "$(CURDIR)/$(dir $(CLIENT))"
	$(PYTEST)

quick: $(WIRE) .venv/tools client  ## The tests that need no browser and no second process.
	@$(MAKE) --no-print-directory -j 2 test-web test-python-quick

test-python-quick: .venv/tools client
	$(PYTEST) -m "not slow"

test-web: $(WIRE) .venv/tools client
	cd web && deno task --quiet test

programs: .venv/tools
	sh scripts/install-programs.sh

lint: lint-python lint-web

lint-python: .venv/tools
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

lint-web: $(WIRE) .venv/tools $(GAME_DATA) $(SITE_PACKAGES)
	cd web && deno task --quiet check

format: .venv/tools
	"$(BIN)/ruff" check --fix
	"$(BIN)/ruff" format
	cd web && deno task --quiet format

client: $(CLIENT)

site: $(SITE_PYTHON) $(GAME_DATA) $(WIRE)  ## Builds the pocket app into site/. docs/pocket.md explains RELAYS, SERVER and SITE_URL.
	cd web && deno task --quiet site $(SITE_ARGS)

dist: .venv/tools  ## Builds a wheel and an sdist into dist/. Both hold the built client.
	"$(BIN)/hatchling" build

pins: .venv/tools  ## Rewrites requirements.txt after a change to pyproject.toml.
	"$(BIN)/uv" pip compile --quiet --universal --no-header --no-annotate --python-version 3.11 \
		--all-extras --group dev pyproject.toml -o requirements.txt

$(GAME_DATA): $(GAME_SOURCES) | .venv/tools
	"$(BIN)/python" web/tools/game_data.py

$(WIRE): web/tools/wire-types.js $(shell find src/ktm -name "*.py") | .venv/tools
	"$(BIN)/python" -m ktm.server.schema | (cd web && deno task --quiet types)

$(CLIENT): $(CLIENT_SOURCES) $(GAME_DATA) | .venv/tools
	cd web && deno task --quiet build

$(SITE_PACKAGES): web/site/deno.lock | .venv/tools
	cd web/site && deno install --quiet --frozen
	@touch $@

# NumPy goes in without its LAPACK and its help texts.
build/wheels: web/site/requirements.txt web/site/no_lapack.py | .venv/tools
	rm -rf $@
	$(PIP) --target $@ --no-compile --no-deps --require-hashes --only-binary :all: \
		--ignore-requires-python --python-version 3.14 --platform pyemscripten_2026_0_wasm32 -r $<
	rm $@/numpy/linalg/_umath_linalg.*.so
	cp web/site/no_lapack.py $@/numpy/linalg/_umath_linalg.py
	: > $@/numpy/_core/_add_newdocs.py

build/python/libraries.zip.zst: build/wheels
build/python/game.zip.zst: $(shell find src/ktm \( -name __pycache__ -o -name server -o -name languages \) -prune -o -type f -print)
$(SITE_PYTHON): build/python/%.zip.zst: $(BUNDLER)
	@mkdir -p $(@D)
	cd web/site && deno run -A bundle.js $*

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; echo "On Debian or Ubuntu, first: sudo apt install python3-venv"; exit 1; }

# Installing the package also builds the client.
.venv/game: pyproject.toml requirements.txt $(CLIENT_SOURCES) $(if $(wildcard $(CLIENT)),,unbuilt) | .venv/pyvenv.cfg
	@echo "Installing the game. The first time takes about a minute."
	$(PIP) -c requirements.txt -e .
	@touch $@

.venv/tools: pyproject.toml requirements.txt web/deno.lock | .venv/pyvenv.cfg
	$(PIP) -r requirements.txt -e .
	@touch $@
