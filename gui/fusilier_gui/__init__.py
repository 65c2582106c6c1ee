"""The Fusilier window. It draws battles and passes on keys; it holds no rule."""
