"""The dicts that ctx hands out."""

from ._channel import ask, encode
from .exceptions import NonRecoverableError

_changing_methods = "__setitem__ __delitem__ __ior__ clear pop popitem setdefault update".split()
_writable = []


def save_all():
    for properties in _writable:
        properties.save()


class _Properties(dict):
    def get_all(self):
        return dict(self)

    def __reduce_ex__(self, protocol):
        """A copy is a plain dict, tied to nothing."""
        return dict, (dict(self),)


class ReadOnlyProperties(_Properties):
    def _refuse(self, *args, **kwargs):
        raise NonRecoverableError("These properties are read-only.")


for _name in _changing_methods:
    setattr(ReadOnlyProperties, _name, ReadOnlyProperties._refuse)


class RuntimeProperties(_Properties):
    """An assignment is sent at once, so it survives a kill. `save` finds all other changes."""

    def __init__(self, address):
        super().__init__()
        self._address = address
        self.load()
        _writable.append(self)

    def __setitem__(self, key, value):
        super().__setitem__(key, value)
        try:
            self._send([key])
        except _NotJson:
            # The script may yet mend it. If not, `save` says so.
            pass

    @property
    def dirty(self):
        return self._saved != {_name_of(key): _text_of(self[key]) for key in self}

    def load(self):
        stored = ask(*self._address)
        self.clear()
        self.update(stored)
        # A value from a blueprint may be infinite, which is no fault until it is written back.
        self._saved = {key: _text_of(value) for key, value in stored.items()}

    def save(self):
        for name in set(self._saved) - set(map(_name_of, self)):
            ask(*self._address, "pop", name, None)
            del self._saved[name]
        self._send(list(self))

    def _send(self, keys):
        """Sends what has changed and can be stored, before it complains of anything else."""
        texts, changes, faults = {}, {}, []
        for key in keys:
            name, text = _name_of(key), _text_of(self[key])
            if name in self._saved and text == self._saved[name]:
                continue
            if text is None:
                faults.append(name)
            else:
                texts[name], changes[name] = text, self[key]
        if changes:
            ask(*self._address, "update", changes)
            self._saved.update(texts)
        if faults:
            raise _NotJson("A runtime property must be JSON, and these are not: " + ", ".join(faults))

    def _set_changed(self):
        """Scripts call this after a nested change, which Cloudify would otherwise miss."""


class _NotJson(NonRecoverableError):
    pass


def _name_of(key):
    """A key as JSON spells it."""
    if isinstance(key, str):
        return key
    return _text_of(key) or repr(key)


def _text_of(value):
    try:
        return encode(value)
    except (TypeError, ValueError):
        return None
