"""Verify: validators on all inputs, and every labelled solution on every test."""
