PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -q -n auto
# Those built for this machine. The tests skip any that its CPU cannot run.
BACKENDS = $(shell PYTHONPATH=tests $(BIN)/python -c "from harness import targets; print(*targets.BACKENDS)")

BUILD_INPUTS := pyproject.toml setup.py csrc/build_plan.py $(shell find csrc -name '*.[chS]' -o -name '*.toml')
C_FILES := $(shell find csrc tests benchmarks -name '*.[ch]')

.PHONY: demo test docs lint format test-suites test-gate test-full tools packages clean
.PHONY: bench bench-release bench-overhead bench-kernels bench-scaling bench-instructions bench-timing bench-papers

demo: demo-ML-DSA-44 demo-ML-DSA-65 demo-ML-DSA-87
	@echo 'All went well: each signature was accepted for its own file, and refused for another.'

# Makes a key, signs a file and verifies it, then checks that another file is refused.
demo-%: $(VENV)/installed
	@mkdir -p build && rm -f build/$*.*
	$(BIN)/pydilithium keygen --params $* -o build/$*.key
	$(BIN)/pydilithium pubkey build/$*.key -o build/$*.pub
	$(BIN)/pydilithium sign -k build/$*.key README.md -o build/$*.sig
	$(BIN)/pydilithium verify -k build/$*.pub README.md -s build/$*.sig
	$(BIN)/pydilithium verify -k build/$*.pub LICENSE -s build/$*.sig --quiet; test $$? = 1
	@printf 'LICENSE is refused, as it should be: the signature is that of README.md.\n\n'

test: $(VENV)/extra-test
	$(PYTEST) tests/model tests/core tests/api

# Each of these adds targets to SUITES, and the Debian packages that they need to PACKAGES. Only
# test-full runs the SLOW_SUITES.
PACKAGES := build-essential git python3-dev python3-venv
include $(wildcard tests/*/*.mk)
.PHONY: $(SUITES) $(SLOW_SUITES)

# The longest start first, so that no core is left idle at the end.
LONGEST := test-proofs test-ct test-avx512 test-mutants test-lab test-sanitize test-z15 test-neon
test-suites: $(foreach suite,$(LONGEST),$(filter $(suite),$(SUITES))) $(SUITES)

# One process to a suite, and a suite to a core. The tools come first, since two pips must not share
# a virtual environment.
SIDE_BY_SIDE = PYTEST_XDIST_AUTO_NUM_WORKERS=0 $(MAKE) --jobs=$(shell nproc) --output-sync=target --keep-going

test-gate: tools
	+$(SIDE_BY_SIDE) lint docs test-suites test

test-full: tools $(VENV)/extra-test-systems
	+PYDILITHIUM_TEST_PROFILE=full $(SIDE_BY_SIDE) test-suites $(SLOW_SUITES) test

tools: $(addprefix $(VENV)/extra-,docs lint lint-manual test test-columns test-fuzz test-lab test-libraries test-packaging test-proofs)

packages:
	@echo $(sort $(PACKAGES))

docs: $(VENV)/extra-docs
	rm -rf build/site
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --conf-dir docs \
	  --doctree-dir build/doctrees . build/site
	@echo 'The manual is at build/site/index.html.'

lint: $(VENV)/extra-lint $(VENV)/extra-lint-manual build/manual/integrations.py
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src build/manual/integrations.py
	PYRIGHT_PYTHON_IGNORE_WARNINGS=1 $(BIN)/pyright --pythonpath $(BIN)/python build/manual/integrations.py
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)

# A page's Python examples, each on the line that it has in the page.
build/manual/%.py: docs/%.md
	@mkdir -p $(@D) && awk '/^```/ { code = /python/; $$0 = "" } { print code ? $$0 : "" }' $< > $@

format: $(VENV)/extra-lint
	$(BIN)/ruff check --quiet --fix-only .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(C_FILES)

bench: $(VENV)/extra-bench
	$(BIN)/python benchmarks/compare.py --chart docs/speed.svg

# make bench-release COMMIT=main ON="avx2 portable" OPERATIONS="sign online"
bench-release: $(VENV)/installed
	$(BIN)/python benchmarks/release.py $(COMMIT) --backends $(ON) --operations $(OPERATIONS)

bench-overhead: $(VENV)/installed
	$(BIN)/python benchmarks/overhead.py

bench-kernels: $(VENV)/extra-test
	$(BIN)/pytest -q benchmarks/test_operations.py benchmarks/test_whole_jobs.py benchmarks/test_kernels.py

bench-scaling: $(VENV)/installed
	$(BIN)/python benchmarks/scaling.py

bench-instructions: $(VENV)/extra-test
	PYTHONPATH=tests:csrc $(BIN)/python benchmarks/instructions.py

bench-timing: $(VENV)/extra-test
	PYTHONPATH=tests:csrc $(BIN)/python benchmarks/timing.py

# make bench-papers TABLES="tee-vi tee-x"
bench-papers: $(VENV)/extra-test
	PYTHONPATH=tests:csrc:benchmarks $(BIN)/python -m papers $(TABLES)

clean:
	rm -rf $(VENV) build dist src/*.egg-info src/pydilithium/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Of pip's long output this shows the progress, or all of it after a failure.
$(VENV)/installed: $(BUILD_INPUTS) | $(BIN)/python
	@echo 'Installing pydilithium in $(VENV), which compiles its C core.'
	@rm -f $@
	@{ $(BIN)/python -m pip install --verbose --disable-pip-version-check --editable . && touch $@; } \
	  2>&1 | tee $@.log | grep --line-buffered -Eo 'compiled [0-9]+ of .*|this compiler has no [^"]*them' || true
	@test -f $@ || { cat $@.log; exit 1; }

# An extra's packages alone, so that the core is not compiled again.
.PRECIOUS: $(VENV)/extra-%
$(VENV)/extra-%: pyproject.toml | $(VENV)/installed
	$(BIN)/python -c "import tomllib; project = tomllib.load(open('$<', 'rb'))['project']; \
	  print(*project['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $@.txt
	@touch $@
