"""Hints for Klondike."""
