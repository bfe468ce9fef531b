.PHONY: bench bench-kernels bench-scaling bench-instructions

bench: $(VENV)/extra-bench
	$(BIN)/python benchmarks/compare.py --chart docs/speed.svg

bench-kernels: $(VENV)/extra-test
	$(BIN)/pytest -q benchmarks/test_operations.py benchmarks/test_kernels.py

bench-scaling: $(VENV)/installed
	$(BIN)/python benchmarks/scaling.py

bench-instructions: $(VENV)/extra-test
	PYTHONPATH=tests:csrc $(BIN)/python benchmarks/instructions.py
