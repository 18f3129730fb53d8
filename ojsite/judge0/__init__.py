"""The Judge0 CE API, as of its version 1.13.1. See docs/judge0.md."""
