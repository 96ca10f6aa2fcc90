"""Doing the arithmetic for the player: in the aftermath, on the sheet and in the status bar."""

from engine.kit import DescribeSheet, Gauge, Handlers, Member, Play, ReadBody, TakingStock, counted
from engine.rules.blood_loss.bleeding import cost_of, most_survivable, turns_to_live
from engine.rules.blood_loss.events import BleedForecast
from engine.rules.blood_loss.stamina import blood_of

handlers = Handlers()


def forecast_for(member: Member) -> BleedForecast | None:
    """What will happen if nothing more is done. There is none for the unhurt, or those out."""
    blood = blood_of(member)
    if member.fate or (blood.stamina == blood.most and not blood.bleed):
        return None
    left = max(0, blood.stamina - cost_of(blood.bleed))
    return BleedForecast(
        who=member.id,
        stamina=blood.stamina,
        bleed=blood.bleed,
        left=left,
        dies_in=turns_to_live(blood.stamina, blood.bleed) or None,
        must_stop=None if left else blood.bleed - most_survivable(blood.stamina),
        hours=blood.most - left if left else None,
    )


@handlers.hears(TakingStock)
def tell_forecast(play: Play, stock: TakingStock) -> None:
    for member in play.state.members:
        if forecast := forecast_for(member):
            play.emit(forecast)


@handlers.hears(DescribeSheet)
def describe_outlook(play: Play, page: DescribeSheet) -> None:
    forecast = forecast_for(page.member)
    if forecast and forecast.bleed and play.fighting:
        rounds = counted(-(-forecast.stamina // forecast.bleed), "round")
        page.lines.append(("In this fight", f"bleeds to death in {rounds}, with no more wounds"))
    if forecast:
        page.lines.append(("Outlook", forecast.describe(play.state)))


@handlers.resolves(ReadBody)
def read_gauges(play: Play, request: ReadBody) -> list[Gauge]:
    """The Bleed bar is full when the bleeding, left alone, would kill."""
    blood = blood_of(request.member)
    stamina, most, bleed = blood.stamina, blood.most, blood.bleed
    fatal, cost = most_survivable(stamina) + 1, min(cost_of(bleed), stamina)
    danger, threat = 1 - (stamina - cost) / most, cost / max(stamina, 1)
    return [
        Gauge(
            "Stamina", f"{stamina} of {most}", f"{stamina}/{most}", stamina, most, stamina, danger
        ),
        Gauge("Bleed", str(bleed), str(bleed), min(bleed, fatal), fatal, bleed, threat),
    ]
