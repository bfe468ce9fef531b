SUITES += test-docs

test-docs: $(VENV)/extra-test $(VENV)/extra-docs
	$(BIN)/pytest -q tests/docs
