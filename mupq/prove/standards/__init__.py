"""What the standards say, for contracts to refer to. Each function takes numbers or unknowns."""
