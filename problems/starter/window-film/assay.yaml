python: python
