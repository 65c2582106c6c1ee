"""What can fill the window."""
