"""One module for each emulator. harness.targets finds them."""
