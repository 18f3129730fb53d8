"""The checks behind `doctor`. They contact only what the settings name."""
