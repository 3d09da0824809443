"""Strategy charts: building, reading, writing and pricing them."""
