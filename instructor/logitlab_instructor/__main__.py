"""`python -m logitlab_instructor` is the `logitlab` command."""

from .cli import main

if __name__ == "__main__":
    main()
