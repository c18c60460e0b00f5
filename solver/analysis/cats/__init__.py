"""Hints for Cats in the Corner, and its redeal."""
