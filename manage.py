#!/usr/bin/env python3
from ojsite.cli import main

if __name__ == "__main__":
    main()
