"""pqcortex: build, test and measure post-quantum schemes for Cortex-M."""

from mupq import released

released.install()
