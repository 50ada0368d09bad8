"""A campaign's system and house rules as a sentence."""

from prop.ledger.state_records import CampaignRecord
from prop.rules.systems import SYSTEMS
from prop.text.history import count


def describe_rules(name: str, rules: CampaignRecord) -> str:
    parts = [SYSTEMS[rules.system].title or "no system"]
    parts.append(f"duels move scores between {rules.floor} and {rules.ceiling}")
    if rules.duel_cap:
        period = "an evening" if rules.cap_per == "evening" else "for life"
        parts.append(f"each character has {count(rules.duel_cap, 'duel')} {period}")
    if rules.one_per_pair:
        parts.append("each pair has one duel an evening")
    return f"{name}: {'; '.join(parts)}."
