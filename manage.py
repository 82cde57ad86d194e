#!/usr/bin/env python
"""The same commands as `solorpg`, for a checkout."""

from solorpg.launcher import main

if __name__ == "__main__":
    main()
