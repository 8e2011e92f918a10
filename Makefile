# Sets the project up and forwards to the `pqcortex` command, which writes and runs the build graph.
#
#   make bench    measure every tuned implementation (SCHEMES="ml-kem-768 saber" narrows it)
#   make check    lint, types and tests; check-full adds the slow tests
#   make lib      export ml-kem-768, or SCHEMES, to lib/ or OUT
#   make figures  measure again every figure in the README and docs
#   make GOAL     any of pqm4's targets, such as elf/crypto_kem_ml-kem-768_m4fspeed_speed.elf

MAKEFLAGS += --no-builtin-rules
.DEFAULT_GOAL := all
.NOTPARALLEL:

PQCORTEX := .venv/bin/pqcortex
PYTEST := .venv/bin/pytest -q -n auto --dist worksteal $(if $(ACVP),--acvp "$(ACVP)") $(PYTEST_ARGS)
on = $(filter 1,$($(1)))
OPTIONS := $(if $(PLATFORM),-p $(PLATFORM)) $(if $(call on,OPT_SIZE),-o size) \
	$(if $(call on,DEBUG),-o debug) $(if $(call on,LTO),--lto) \
	$(if $(SCHEMES_FROM),--schemes-from "$(SCHEMES_FROM)")
SELECTION := $(foreach word,$(SCHEMES),'$(word)')

OWN_GOALS := setup setup-dev bench check check-full lint format lib figures compare-board
FORWARDED := $(filter-out $(OWN_GOALS),$(or $(MAKECMDGOALS),all))
.PHONY: $(OWN_GOALS) $(FORWARDED) forward

setup:
	@tools/setup.sh

setup-dev:
	@tools/setup.sh dev

bench: setup
	@$(PQCORTEX) bench --quiet $(or $(SELECTION),--tuned) $(OPTIONS) -i $(or $(MUPQ_ITERATIONS),5)

lib: setup
	@$(PQCORTEX) export $(or $(SELECTION),ml-kem-768) --out "$(or $(OUT),lib)" $(OPTIONS) \
		$(if $(FLOAT_ABI),--float-abi $(FLOAT_ABI))

compare-board: SPEED = bench $(or $(SELECTION),'ml-kem-*/m4f*') $(OPTIONS) -i 9 --nohashing --nosize
compare-board: setup
	@test -n "$(UART)" || { echo "make compare-board needs UART=/dev/ttyUSB0 or such" >&2; exit 2; }
	@$(PQCORTEX) $(SPEED) -u "$(UART)" --out "$(or $(OUT),results)/board.json"
	@$(PQCORTEX) $(SPEED) --out "$(or $(OUT),results)/model.json"
	@$(PQCORTEX) compare "$(or $(OUT),results)/board.json" "$(or $(OUT),results)/model.json"

figures: setup
	@.venv/bin/python tools/figures.py $(SELECTION)

check: lint
	$(PYTEST)

# Debian's OpenSSL is too old for the TLS handshake, whose test is skipped without a newer one.
check-full: lint
	@if [ ! -d .venv/openssl ] && command -v micromamba >/dev/null; then \
		micromamba create -y -q -p "$$PWD/.venv/openssl" -c conda-forge 'openssl>=3.5' >/dev/null; fi
	PATH="$$PWD/.venv/openssl/bin:$$PATH" $(PYTEST) --full

lint: setup-dev
	tools/lint.sh

format: setup-dev
	tools/lint.sh fix

# One call for all goals, so that they share one build.
$(FORWARDED): forward
	@:

forward: setup
	@$(PQCORTEX) make $(FORWARDED)
