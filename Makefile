PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# By default xdist would start the files with the fewest tests last, and those are the long walks through a whole job.
PYTEST := pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

# The tests start many processes, which is several times slower if none may cache its bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-tours test-operations test-lowest test-local-model lint benchmark

demo: .venv/installed
	$(BIN)/dissensus demo $(if $(PORT),--port $(PORT))

test: .venv/installed-dev
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null \
		|| command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || $(BIN)/playwright install chromium \
		|| echo "Chromium could not be fetched, so the browser tests will be skipped."
	$(BIN)/$(PYTEST) -m 'not tour and not operations'

test-tours: .venv/installed-dev
	$(BIN)/$(PYTEST) -m 'tour and not operations'

test-operations: .venv/installed-dev
	$(BIN)/$(PYTEST) -m operations

test-lowest: .venv-lowest/installed
	.venv-lowest/bin/$(PYTEST)

# Asks a real model behind llama.cpp's server. LLAMA_SERVER and LOCAL_MODEL may name your own program and GGUF file.
LLAMA_SERVER ?= .local-model/llama/bin/llama-server
LOCAL_MODEL ?= .local-model/smol.gguf

test-local-model: .venv/installed-dev $(LLAMA_SERVER) $(LOCAL_MODEL)
	LLAMA_SERVER=$(LLAMA_SERVER) LOCAL_MODEL=$(LOCAL_MODEL) $(BIN)/pytest -s tests/study/asking/local_model.py

.local-model/llama/bin/llama-server:
	micromamba create --yes --prefix $(CURDIR)/.local-model/llama --override-channels --channel conda-forge llama.cpp

.local-model/smol.gguf:
	$(PYTHON) -m venv .local-model/venv
	.local-model/venv/bin/pip install --quiet gguf huggingface_hub
	.local-model/venv/bin/python tools/fetch_small_model.py $@.part
	mv $@.part $@

# ONLY names a folder of benchmarks, or one with its options: make benchmark ONLY="speed.exports --help"
benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dissensus needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch $@ .venv/installed

# Each "name>=version" of pyproject.toml is pinned to that version. Every other package is as new as those allow.
.venv-lowest/installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv-lowest
	sed -n '/^dependencies/,/^dev/p' pyproject.toml | grep -oE '[^" ]+>=[0-9.]+' \
		| sed -E 's/(\[.*\])?>=/==/' > .venv-lowest/constraints.txt
	.venv-lowest/bin/python -m pip install --quiet --constraint .venv-lowest/constraints.txt --editable '.[dev]'
	@touch $@
