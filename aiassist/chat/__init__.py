"""The chat. Doors call `actions` and `reading`; the AI queue calls `jobs`."""
