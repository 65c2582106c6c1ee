import functools
import gc


def clear_caches(*packages):
    """Empty every `functools` cache that these packages define."""
    kind = type(functools.cache(len))
    for found in [each for each in gc.get_objects() if type(each) is kind]:
        if found.__module__.partition(".")[0] in packages:
            found.cache_clear()
