"""Figures: measuring them, storing them and showing them."""
