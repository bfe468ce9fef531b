SUITES += test-ct test-sanitize
PACKAGES += clang valgrind

test-ct: $(VENV)/extra-test
	$(BIN)/pytest -q tests/safety/test_constant_time.py

test-sanitize: $(VENV)/extra-test
	$(BIN)/pytest -q tests/core $$($(BIN)/python -c "import pydilithium as dl; \
	  print(*(f'--target=sanitized:{name}' for name in dl.backends.available()))")
