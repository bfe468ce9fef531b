SUITES += test-ct test-sanitize test-fuzz test-mutants
PACKAGES += clang libclang-rt-dev valgrind

test-ct: $(VENV)/extra-test
	$(PYTEST) tests/safety/test_constant_time.py tests/safety/test_instruction_counts.py

test-sanitize: $(VENV)/extra-test
	$(PYTEST) tests/safety/test_sanitizers.py tests/core $$($(BIN)/python -c "import pydilithium as dl; \
	  print(*(f'--target=sanitized:{name}' for name in dl.backends.available()))")

test-fuzz: $(VENV)/extra-test $(VENV)/extra-test-fuzz
	$(PYTEST) -rP tests/safety/test_fuzzers.py

test-mutants: $(VENV)/extra-test
	$(PYTEST) tests/safety/test_mutants.py
