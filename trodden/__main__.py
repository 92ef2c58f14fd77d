"""The program's entry point."""

from trodden.cli import run as main

if __name__ == "__main__":
    main()
