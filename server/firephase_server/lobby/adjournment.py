"""The players' agreement to go on with a live battle another day."""

from collections.abc import Collection

from firephase.rules.model.units import Side
from firephase_server.storage.store import Store


class Adjournment:
    """While both sides agree to it, no clock runs and nobody can lose by being away."""

    def __init__(self, store: Store, battle: int) -> None:
        self._store, self._battle = store, battle
        self.asking = store.adjourning(battle)

    @property
    def agreed(self) -> bool:
        """Whether both sides have asked for it."""
        return len(self.asking) == len(Side)

    def ask(self, side: Side) -> None:
        """Notes that this side asks for it, or agrees."""
        self._keep({*self.asking, side})

    def returned(self, side: Side, present: Collection[Side]) -> None:
        """A player who comes back withdraws his request. An agreement lasts until both are back."""
        if not self.agreed:
            self._keep(set(self.asking) - {side})
        elif side.enemy in present:
            self._keep(())

    def _keep(self, sides: Collection[Side]) -> None:
        if (asking := tuple(side for side in Side if side in sides)) != self.asking:
            self._store.save_adjourning(self._battle, asking)
            self.asking = asking
