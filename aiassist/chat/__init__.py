"""The chat. Doors call `actions`, `asking` and `reading`; the AI queue calls `jobs`."""
