"""How the printed pages are laid out. `printing` writes them."""
