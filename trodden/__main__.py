"""The program's entry point."""

import gc


def main() -> None:
    # Imports and parsing make many objects and no garbage; collecting them costs a fifth of
    # a command's time. Whatever runs for long turns the collector on again.
    gc.disable()
    from trodden.cli import run

    try:
        run()
    finally:
        gc.freeze()  # nor is the last collection, on the way out, worth its time


if __name__ == "__main__":
    main()
