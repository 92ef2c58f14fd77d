"""The Textual app. It opens no file itself: the store does."""

# Each tab's name and key. Here, so that the command line can know them without importing Textual.
TABS = {
    "home": "1",
    "problems": "2",
    "journal": "3",
    "strategies": "4",
    "analyses": "5",
    "checkpoints": "6",
    "attempts": "7",
}
