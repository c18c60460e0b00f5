"""What a player is told about a position: hints, reviews, routes to unseen cards, reasons and grades."""
