SUITES += test-libraries

test-libraries: $(VENV)/extra-test $(VENV)/extra-test-libraries
	$(PYTEST) tests/libraries
