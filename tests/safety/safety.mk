SUITES += test-ct test-sanitize test-fuzz test-mutants
SLOW_SUITES += test-long
PACKAGES += clang libclang-rt-dev libsimde-dev valgrind

test-ct: $(VENV)/extra-test
	$(PYTEST) $(addprefix tests/safety/test_,constant_time.py secret_flow_avx512.py instruction_counts.py single_steps.py)

test-sanitize: $(VENV)/extra-test
	$(PYTEST) tests/safety/test_sanitizers.py tests/core $(BACKENDS:%=--target=sanitized:%)

test-fuzz: $(VENV)/extra-test $(VENV)/extra-test-fuzz
	$(PYTEST) -rP tests/safety/test_fuzzers.py

test-mutants: $(VENV)/extra-test
	$(PYTEST) tests/safety/test_mutants.py tests/safety/test_check_before_use.py

test-long: $(VENV)/extra-test
	$(PYTEST) -rP tests/safety/test_long_runs.py
