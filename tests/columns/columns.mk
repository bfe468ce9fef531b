SUITES += test-columns

test-columns: $(VENV)/extra-test $(VENV)/extra-test-columns
	$(BIN)/pytest -q tests/columns

.PHONY: bench-tables
bench-tables: $(VENV)/extra-test-columns
	$(BIN)/python benchmarks/tables.py
