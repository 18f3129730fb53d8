"""Small edits of a program. `listing` finds them, and `variants` runs them. Neither chooses among them."""
