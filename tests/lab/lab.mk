SUITES += test-lab
# For the papers' tables.
PACKAGES += gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm linux-perf

# In one process, since the statistical tests share their samples.
test-lab: $(VENV)/extra-test $(VENV)/extra-test-lab
	$(BIN)/pytest -q tests/lab

# Runs every notebook, and stores its outputs in place.
.PHONY: notebooks
notebooks: $(VENV)/extra-test $(VENV)/extra-test-lab
	$(BIN)/python notebooks/refresh.py

.PHONY: bench-lab
bench-lab: $(VENV)/extra-test $(VENV)/extra-test-lab
	$(BIN)/python benchmarks/test_lab.py
