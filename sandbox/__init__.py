"""Run commands under limits and return measurements. No Django, and no verdicts."""
