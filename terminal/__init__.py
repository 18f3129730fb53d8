"""`assay submit` and `assay login`: a client of the REST API, which needs no site of its own and no Django."""
