"""The pages of the study area."""
