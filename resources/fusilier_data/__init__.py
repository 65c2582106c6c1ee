"""Tables, samples, templates, fonts and icons, read with importlib.resources."""
