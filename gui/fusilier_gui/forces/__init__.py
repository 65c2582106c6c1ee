"""Setting a battle up: the New battle page, the force editor and the import preview."""
