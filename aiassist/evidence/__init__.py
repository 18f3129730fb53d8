"""Experiments on a student's program, and what they show. No model takes part."""
