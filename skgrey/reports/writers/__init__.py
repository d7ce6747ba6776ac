"""One module or folder for each format, and the layout that they share."""
