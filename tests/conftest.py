import os

# Many tests start `sitrep`, and each would otherwise compile all of its source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
