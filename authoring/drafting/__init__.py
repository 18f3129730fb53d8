"""Draft with AI, apart from the model: run what it wrote, and add what the teacher approves."""
