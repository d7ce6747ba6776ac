"""Time labels as users type them, and the axes on which they are counted."""
