PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
export DENO_NO_UPDATE_CHECK := 1
PIP := "$(BIN)/python" -m pip install --quiet --disable-pip-version-check
CLIENT := src/ktm/server/client/index.html
CLIENT_SOURCES := $(shell find web -name node_modules -prune -o -type f ! -name wire.d.ts -print)

.PHONY: play test quick lint format client pins unbuilt

play: .venv/game  ## Installs the game and starts it. Options go in ARGS.
	@"$(BIN)/ktm" $(ARGS)

test: lint client  ## Installs what is missing, then runs every check and test.
	sh scripts/install-programs.sh
	"$(BIN)/pytest" -n 2

quick: .venv/tools client  ## The tests that need no browser and no second process.
	"$(BIN)/pytest" -n 2 -m "not slow"

lint: .venv/tools
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
	"$(BIN)/python" -m ktm.server.schema | (cd web && deno task --quiet types)
	cd web && deno task --quiet check

format: .venv/tools
	"$(BIN)/ruff" check --fix
	"$(BIN)/ruff" format
	cd web && deno task --quiet format

client: $(CLIENT)

pins: .venv/tools  ## Rewrites requirements.txt after a change to pyproject.toml.
	"$(BIN)/uv" pip compile --quiet --universal --no-header --no-annotate --python-version 3.11 \
		--all-extras --group dev pyproject.toml -o requirements.txt

$(CLIENT): $(CLIENT_SOURCES) | .venv/tools
	cd web && deno task --quiet build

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
