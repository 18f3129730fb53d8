"""The knowledge base: documents, how they come in, and how they are found."""
