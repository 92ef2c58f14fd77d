"""Reading and safely changing text files, whatever they hold."""
