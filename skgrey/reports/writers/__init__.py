"""One module for each format, and the formatting of cells that they share."""
