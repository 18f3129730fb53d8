"""The routes of the study companion."""
