"""Long jobs. The row is the queue; a message is only a wake-up."""
