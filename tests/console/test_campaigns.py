"""House rules, a system's names and real dice, on a phone."""

from playwright.sync_api import expect

from tests.console.pages import assert_accessible, drawer_shuts, go_to, scan_the_code, shows, tap
from tests.table import sheet


def test_house_rules_hold_for_real_dice_and_a_switch_shuts_the_drawer(served, phone):
    served.seat(sheet("Alda", WIS=18))
    scan_the_code(phone, served)
    go_to(phone, "Settings")
    phone.get_by_label("System").select_option("dcc")
    shows(phone, "First campaign: Dungeon Crawl Classics")
    phone.get_by_label("Ceiling").select_option("20")
    shows(phone, "between 3 and 20")
    go_to(phone, "Table")
    served.roll(6, 3, 4)
    tap(phone, "Duel without two hands")
    tap(phone, "Black 12")
    assert_accessible(phone)
    tap(phone, "White 1")
    drawer_shuts(phone)
    served.settle()
    shows(phone, "Alda Luck 18 → 19. White loses 1 Agility. Declared, with real dice.")
    go_to(phone, "Party")
    shows(phone, "Personality")
    tap(phone, "Alda", exact=False)
    served.ask("campaign/new", name="Tuesday")
    drawer_shuts(phone)
    shows(phone, "Campaign: Tuesday")
    shows(phone, "Nobody is here")


def test_the_contest_form_follows_a_switch_of_campaign(served, phone):
    served.seat(sheet("Alda"), sheet("Brom"))
    scan_the_code(phone, served)
    go_to(phone, "Contest")
    shows(phone, "Exact odds")
    served.ask("campaign/new", name="Tuesday")
    shows(phone, '"Tuesday" is now in play.')
    expect(phone.get_by_label("Who").first).not_to_contain_text("Alda")
