"""Wins a deal, or proves it lost, for a player who can undo. docs/internals/scout.md has the method."""
