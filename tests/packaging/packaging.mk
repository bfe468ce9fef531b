SUITES += test-wheels
PACKAGES += clang
SLOW_SUITES += test-systems test-foreign-wheels test-old-compilers

test-wheels: $(VENV)/extra-test $(VENV)/extra-test-packaging
	$(BIN)/pytest -q -rP $(addprefix tests/packaging/test_,build_plan.py c_api.py wheels.py)

# Needs the Debian packages wine and wine64.
test-systems: $(VENV)/extra-test $(VENV)/extra-test-systems
	$(PYTEST) tests/packaging/test_other_systems.py \
	  $(addprefix tests/core/test_,backend.py scheme.py public_vectors.py xof.py) \
	  $(foreach backend,$(BACKENDS),--target wine:$(backend) --target wine:$(backend)/msvc-branches)

# Needs wine, wine64 and gcc-mingw-w64-x86-64-win32, beside the PACKAGES.
test-foreign-wheels: $(VENV)/extra-test $(VENV)/extra-test-packaging
	$(BIN)/pytest -q -rP tests/packaging/test_foreign_wheels.py

test-old-compilers: $(VENV)/extra-test $(VENV)/extra-test-packaging
	$(PYTEST) tests/packaging/test_old_compilers.py
