"""What there is to build: kinds, cores, targets, manifests and drop-ins. Nothing here runs."""
