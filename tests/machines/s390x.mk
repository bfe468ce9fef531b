SUITES += test-z15
PACKAGES += qemu-user gcc-s390x-linux-gnu libc6-dev-s390x-cross

# z15 and portable between them run every kernel. The machines that have only vectors or only CPACF
# mix those kernels, and get the tests of the whole scheme unless the depth is raised.
Z15_SCHEME_TESTS := $(addprefix tests/core/test_,backend.py public_vectors.py xof.py)

test-z15: $(VENV)/extra-test
	$(PYTEST) tests/core tests/machines/test_z15.py --target s390x:z15 --target s390x:portable
	$(PYTEST) $(if $(filter-out 1,$(PYDILITHIUM_TEST_DEPTH)),tests/core,$(Z15_SCHEME_TESTS)) \
	  --target s390x:z15/vx --target s390x:z15/cpacf
