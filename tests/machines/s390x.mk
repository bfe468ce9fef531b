SUITES += test-z15
PACKAGES += qemu-user gcc-s390x-linux-gnu libc6-dev-s390x-cross

test-z15: $(VENV)/extra-test
	$(PYTEST) tests/core tests/machines/test_z15.py \
	  $(addprefix --target=s390x:,z15 z15/vx z15/cpacf portable)
