"""Nodes, instances and relationships. Each knows the words by which the ctx command reaches it."""

from ._channel import ask
from ._properties import ReadOnlyProperties, RuntimeProperties
from .exceptions import NonRecoverableError


class Part:
    """Fetches each of its `_facts` on first use."""

    _facts = ()

    def __init__(self, *address):
        self._address = address

    def __getattr__(self, name):
        if name not in self._facts:
            words = [word for word in vars(self).get("_address", ()) if isinstance(word, str)]
            raise AttributeError("topoplan has no " + ".".join(["ctx"] + words + [name]))
        value = self._fetch(name)
        setattr(self, name, value)
        return value

    def _fetch(self, name):
        return ask(*self._address, name)


class Node(Part):
    _facts = ("id", "name", "type", "type_hierarchy", "properties")

    def _fetch(self, name):
        value = super()._fetch(name)
        return ReadOnlyProperties(value) if name == "properties" else value


class Instance(Part):
    _facts = ("id", "index", "host_ip", "relationships")
    _properties = None

    def _fetch(self, name):
        if name != "relationships":
            return super()._fetch(name)
        count = ask(*self._address, name, "count")
        return [Relationship(*self._address, name, index) for index in range(count)]

    @property
    def runtime_properties(self):
        if self._properties is None:
            address = self._address + ("runtime_properties",)
            if "relationships" in address:
                self._properties = ReadOnlyProperties(ask(*address))
            else:
                self._properties = RuntimeProperties(address)
        return self._properties

    @runtime_properties.setter
    def runtime_properties(self, replacement):
        replacement = dict(replacement)
        self.runtime_properties.clear()
        self.runtime_properties.update(replacement)

    def update(self, on_conflict=None):
        if on_conflict is not None:
            mine = self.runtime_properties.copy()
            self.runtime_properties = on_conflict(mine, mine)
        if isinstance(self._properties, RuntimeProperties):
            self._properties.save()
            ask(*self._address, "update")

    def refresh(self, force=False):
        if not isinstance(self._properties, RuntimeProperties):
            self._properties = None
        elif force or not self._properties.dirty:
            self._properties.load()
        else:
            raise NonRecoverableError("To refresh now would lose changes to runtime_properties.")


class Party:
    def __init__(self, *address):
        self.node = Node(*address, "node")
        self.instance = Instance(*address, "instance")


class Relationship(Part):
    _facts = ("type", "type_hierarchy")

    def __init__(self, *address):
        super().__init__(*address)
        self.target = Party(*address, "target")


class Capabilities:
    """The runtime properties of all the targets of the instance's relationships."""

    def get_all(self):
        return ask("capabilities", "get_all")

    def __contains__(self, key):
        return any(key in properties for properties in self.get_all().values())

    def __getitem__(self, key):
        return ask("capabilities", key)
