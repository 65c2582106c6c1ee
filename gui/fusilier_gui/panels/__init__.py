"""The dockable panels of a battle. Each redraws from the controller and holds no game state."""
