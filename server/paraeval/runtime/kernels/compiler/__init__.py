"""What runs in a compiling process. It changes numba's own workings, so nothing else imports it."""
