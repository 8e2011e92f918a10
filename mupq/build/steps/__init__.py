"""Scripts that Ninja runs. They import nothing of ours, so that they start quickly."""
