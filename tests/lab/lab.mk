SUITES += test-lab

test-lab: $(VENV)/extra-test $(VENV)/extra-test-lab
	$(PYTEST) tests/lab
