"""Small painted controls that the panels and pages are made of."""
