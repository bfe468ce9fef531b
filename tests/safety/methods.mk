SUITES += test-ct-lab
PACKAGES += clang valgrind

test-ct-lab: $(VENV)/extra-test
	$(BIN)/pytest -q tests/safety/test_constant_time_lab.py
