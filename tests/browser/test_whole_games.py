import re

import pytest
from playwright.sync_api import expect

import ktm
from tests.browser.friends import Round, host, join
from tests.browser.party import Party
from tests.browser.phone import LAN_HOST, play_to_the_end
from tests.serving import DEAL

pytestmark = pytest.mark.slow


def test_two_friends_and_a_bot_play_a_whole_game_over_plain_http(server, phones):
    home = f"http://{LAN_HOST}:{server.port}/"
    ava, sara = phones(hurried=False), phones(language="fa")
    ava.page.goto(home)
    assert ava.page.evaluate("isSecureContext") is False
    ava.button("home.host").click()
    ava.type_name("Ava")
    ava.button("invite.copy").click()
    expect(ava.page.get_by_text("Link copied")).to_be_visible()
    ava.button("players.add_here").click()
    ava.page.locator(".text-form input").press("Control+V")
    invitation = ava.page.locator(".text-form input").input_value()
    assert invitation == f"{home}?table={ava.state['code']}"
    ava.page.keyboard.press("Escape")

    sara.page.goto(invitation)
    sara.type_name("سارا")
    expect(ava.page.locator(".players li")).to_have_count(2)
    ava.button("players.add_bot").click()
    expect(sara.page.locator(".players li")).to_have_count(3)
    ava.button("settings.single_rules").click()
    ava.page.get_by_label("Round limit").select_option("5")
    expect(sara.page.locator(".changed-rules li")).to_contain_text(sara.say("rule.round_limit") + " ۵ (معمولاً ۵۰)")
    # No pause for bots is not offered in the lobby, and here it saves minutes.
    token = ava.store_table(ava.state["code"])["token"]
    server.connect(ava.state["code"], token).do("settings", settings={"bot_seconds": 0})
    ava.button("ended.here").click()
    server.deal(starter=0, deal=DEAL)
    ava.button("lobby.start").click()
    play_to_the_end(ava, sara)

    record = server.request("GET", f"api/reviews/{ava.state['review']}/record").body
    game = ktm.Game.from_record(ktm.Record.from_json(record))
    assert game.winners
    for phone in (ava, sara):
        assert phone.coins() == [*game.coins, game.treasury]
        assert phone.page.locator(".slot .face").all_inner_texts() == [phone.say(f"character.{c}") for c in game.cards]
        expect(phone.page.locator(".plaque.won")).to_have_count(len(game.winners))
        assert phone.page.evaluate("document.querySelector('.game').scrollHeight") == 640

    ava.press("rematch")
    expect(sara.page.locator(".slot .back")).to_have_count(6)


def test_after_a_game_and_a_rematch_a_guest_has_the_review_and_their_own_copies(server, phones):
    (ava := phones()).page.goto(server.url)
    link = host(ava)
    ben, sara = join(phones(), link, "Ben"), join(phones(language="fa"), link, "سارا")
    for _ in range(2):
        Round(ava, ben, sara).finish()
    sara.button("review.title").click()
    sara.button("review.next").click()
    expect(sara.page.locator(".review .slot .face")).to_have_count(6)
    expect(sara.page.locator(".chart > svg polyline")).to_have_count(3)
    ben.go_home()
    ben.button("games").click()
    expect(ben.page.get_by_role("heading", name="Finished: 2")).to_be_visible()


def test_each_claim_is_spoken_and_acted_out(server, phones):
    ava = phones(hurried=False, size=(1280, 800))
    party = Party(server, ava).begin(shuffles=[False])
    for move, told, coins in [
        ("minister A D", "You shuffle your own card with card D, under the table.", [3, 3, 3, 6]),
        ("sheriff E", "You collect 3 coins in tax, for the treasury.", [3, 2, 1, 9]),
        ("thief", "You steal 2 coins from Ben and Sara.", [5, 1, 0, 9]),
        ("executioner C minister", "A hit! Ben is the Minister.", [6, 0, 0, 9]),
        ("king", "You take 3 coins from the treasury.", [9, 0, 0, 6]),
    ]:
        ava.play(move)
        expect(ava.page.locator(".bubble", has_text=f"I’m the {move.split()[0].title()}")).to_be_visible()
        party.let_it_go()
        expect(ava.page.locator(".log")).to_contain_text(told)
        assert ava.coins() == coins
        if move != "king":
            party.say("rotate left", "rotate right")


def test_the_peasant_is_turned_up_names_everyone_and_wins(server, phones):
    ava = phones(hurried=False)
    Party(server, ava).begin("peasant thief minister executioner sheriff king")
    ava.play("peasant")
    expect(ava.page.locator("[data-spot=A] .face")).to_have_text("Peasant")
    ava.play("name minister sheriff")
    expect(ava.headline).to_have_text("You win!")
    assert ava.coins() == [9, 3, 3, 0]
    expect(ava.page.locator(".standings")).to_contain_text("the whole treasury.")
    expect(ava.page.locator(".standings li").first).to_contain_text("Ava 9 coins, wins: 1")


def test_a_knowing_minister_chooses_in_secret_and_a_shared_win_at_the_round_limit_says_so(server, phones):
    ava = phones(size=(1280, 800))
    party = Party(server, ava, rules={"round_limit": 1, "minister_knows": True}, memory="relaxed").begin()
    ava.play("minister B F swap")
    party.let_it_go()
    expect(ava.page.locator(".log")).to_contain_text("You swap them.")
    party.say("peek", "rotate left")
    expect(ava.headline).to_have_text("You and Sara share the win!")
    expect(ava.page.locator(".standings")).to_contain_text("The round limit was reached.")
    expect(ava.page.locator(".standings li bdi")).to_have_text(["Ava", "Sara", "Ben"])
    expect(ava.page.locator(".log .turn")).to_have_text(["Your turn", "Ben’s turn", "Sara’s turn"])


def test_learning_memory_draws_the_odds_and_lays_out_a_hint(server, phones):
    ava = phones()
    Party(server, ava, memory="learning").begin()
    expect(ava.page.locator("[data-spot=F]")).to_have_accessible_name("Spot F, card F: 100% Peasant.")
    expect(ava.page.locator("[data-spot=A] .odds")).to_have_text("20%")
    ava.page.locator("main.ignores-taps").wait_for(state="detached")
    ava.page.locator("[data-spot=A]").press("Enter")
    expect(ava.page.locator(".odds-list li")).to_have_text(
        [f"{name}20%" for name in ("King", "Thief", "Minister", "Executioner", "Sheriff")]
    )
    ava.page.keyboard.press("Escape")
    expect(ava.page.locator(".odds-list")).to_have_count(0)
    ava.button("hint").click()
    expect(ava.headline).to_contain_text(re.compile(r"Hint: [^.]+\. [^.]+\. [^.]+\."))
    expect(ava.page.locator("[data-move=confirm]")).to_be_enabled()
