"""Mathematics in a text: finding it, and showing it as Unicode."""
