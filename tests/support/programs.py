"""Other programs, run as a user would run them."""

import subprocess

from mupq.model.targets import Target


def execute(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def link_bare(image, *arguments, flags=None):
    """An image with no start-up code, by default for the M4."""
    flags = flags or Target().cpu_flags
    execute("arm-none-eabi-gcc", *flags, "-nostartfiles", *arguments, "-o", image)
    return image


def semihosted(image, *machine):
    """What the image writes through semihosting on QEMU."""
    command = ["qemu-system-arm", "-M", *machine, "-display", "none", "-monitor", "none"]
    command += ["-serial", "none", "-nic", "none", "-semihosting", "-kernel", image]
    return execute(*command, timeout=300).stderr
