"""Running images: on the simulator, a board, QEMU or the host."""
