"""Test strength: which small mistakes in a reference solution do the tests let through, and what would catch them?"""
