"""The settings of cards.yaml, read once and checked for type."""

from dataclasses import dataclass

from generator.engine import Kit

VEGETABLE, POTATO, SWEET_POTATO = KINDS = ("vegetable", "potato", "sweet potato")


@dataclass(frozen=True, slots=True)
class Settings:
    seasons: tuple[str, ...]
    hand_size: int
    planted_at_start: int
    field_rows: int
    field_columns: int
    seeds_a_sowing: int
    perfect_season_actions: int
    harvest_size: int
    harvest_points: int
    one_colour_points: int
    potato_points: int
    all_potato_points: int
    poison_colour: str
    penalty_only_for_wrong_guess: bool
    poison_fits_any_season: bool

    @classmethod
    def of(cls, kit: Kit) -> "Settings":
        return cls(
            seasons=kit.setting("seasons", tuple),
            hand_size=kit.setting("hand_size", int, at_least=1),
            planted_at_start=kit.setting("planted_at_start", int, at_least=0),
            field_rows=kit.setting("field_rows", int, at_least=1),
            field_columns=kit.setting("field_columns", int, at_least=1),
            seeds_a_sowing=kit.setting("seeds_a_sowing", int, at_least=1),
            perfect_season_actions=kit.setting("perfect_season_actions", int, at_least=1),
            harvest_size=kit.setting("harvest_size", int, at_least=1),
            harvest_points=kit.setting("harvest_points", int),
            one_colour_points=kit.setting("one_colour_points", int),
            potato_points=kit.setting("potato_points", int),
            all_potato_points=kit.setting("all_potato_points", int),
            poison_colour=kit.setting("poison_colour", str),
            penalty_only_for_wrong_guess=kit.setting("penalty_only_for_wrong_guess", bool),
            poison_fits_any_season=kit.setting("poison_fits_any_season", bool),
        )

    @property
    def opening_deal(self) -> int:
        return self.hand_size + self.planted_at_start

    @property
    def field_size(self) -> int:
        return self.field_rows * self.field_columns
