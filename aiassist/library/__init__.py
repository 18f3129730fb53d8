"""What people do with the knowledge base: browse it, read it and write for it. Pages, admin and REST call these."""
