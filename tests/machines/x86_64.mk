SUITES += test-x86 test-avx512
PACKAGES += qemu-user bochs bochs-term vgabios

# The probe, and the Python API, on older x86-64 CPUs under qemu.
test-x86: $(VENV)/extra-test
	$(PYTEST) tests/machines/test_older_x86.py

# Under Bochs. `make test` runs the backend natively, where the CPU can.
test-avx512: $(VENV)/extra-test
	$(PYTEST) tests/core tests/machines/test_avx512.py --target bochs:avx512
	$(PYTEST) tests/core/test_backend.py tests/core/test_transform.py tests/core/test_xof.py \
	  --target 'bochs:avx512/alternatives'
	$(PYTEST) tests/core/test_backend.py tests/core/test_xof.py --target 'bochs:avx512/zen5'
