"""Problems and their research journals, under `.math/`."""
