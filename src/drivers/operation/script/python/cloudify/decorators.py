def operation(func=None, **options):
    """Marks a function for a manager, and so leaves it as it is."""
    return operation if func is None else func


task = operation
