PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest -q -n auto

BUILD_INPUTS := pyproject.toml setup.py csrc/build_plan.py $(shell find csrc -name '*.[chS]')
C_FILES := $(shell find csrc tests benchmarks -name '*.[ch]')

.PHONY: demo test lint format bench bench-kernels test-x86 test-avx512 test-full clean

demo: $(VENV)/installed
	$(BIN)/python docs/demo.py

test: $(VENV)/extra-test
	$(PYTEST) tests/model tests/core tests/api

# The probe, and the Python API, on older x86-64 CPUs under qemu.
test-x86: $(VENV)/extra-test
	$(PYTEST) tests/machines/test_older_x86.py

# Under Bochs, and natively too if this CPU can.
test-avx512: $(VENV)/extra-test
	$(PYTEST) tests/core tests/machines/test_avx512.py \
	  --target 'bochs:avx512' --target '?avx512' --target '?avx512/alternatives'
	$(PYTEST) tests/core/test_backend.py tests/core/test_transform.py tests/core/test_xof.py \
	  --target 'bochs:avx512/alternatives'

test-full: export PYDILITHIUM_TEST_DEPTH = 10
test-full: test test-x86 test-avx512

lint: $(VENV)/extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)

format: $(VENV)/extra-lint
	$(BIN)/ruff check --quiet --fix-only .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(C_FILES)

bench: $(VENV)/extra-bench
	$(BIN)/python benchmarks/compare.py

bench-kernels: $(VENV)/extra-test
	$(BIN)/pytest -q benchmarks

clean:
	rm -rf $(VENV) build dist src/*.egg-info src/pydilithium/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: $(BUILD_INPUTS) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

# An extra's packages alone, so that the core is not compiled again.
.PRECIOUS: $(VENV)/extra-%
$(VENV)/extra-%: pyproject.toml | $(VENV)/installed
	$(BIN)/python -c "import tomllib; project = tomllib.load(open('$<', 'rb'))['project']; \
	  print(*project['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $@.txt
	@touch $@
