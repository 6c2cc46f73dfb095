import base64
from dataclasses import replace

import lxml.html
import pypdfium2
import pytest

import generator
from generator.playtesting.analysis.bot_check import BotCheck
from generator.playtesting.analysis.study import Study
from generator.report.findings import findings_of
from tests.support.browser import each, resize
from tests.support.docs import write_files
from tests.support.projects import ROOT, cardmill


def report(project, *options):
    cardmill("playtest", *options, "--jobs", 1, "--budget", 2, "--report", "out/report.html")
    return lxml.html.fromstring((project.folder / "out/report.html").read_text(encoding="utf-8"))


@pytest.fixture
def market(project):
    write_files("rules-files.md")
    return project


def test_it_opens_with_findings_and_needs_no_other_file(market):
    market.edit(
        "cards.yaml", "coins: 1, each: {bid: [5, 6, 7, 8]}", "coins: 1, each: {bid: [5, 6, 7, 99]}"
    )
    page = report(market, "--games", 300)
    assert page.xpath("//h2/text()") == [
        "Findings", "Each player count", "Scores", "Game length", "The course of a game",
        "How much skill matters", "Moves and events", "Cards that no move used",
        "Each card's effect",
    ]  # fmt: skip
    assert "Apples (bid 99)" in page.get_element_by_id("findings").text_content()
    assert "from bots" in page.text_content()
    assert all(address.startswith("data:") for address in page.xpath("//@src | //@href"))
    assert page.xpath("(//table)[1]/tr/td[1]/text()") == ["2", "2", "3", "3", "4", "4"]
    cards = page.find_class("card")
    assert len(cards) == 8
    assert all(card.find("img") is not None and " to " in card.text_content() for card in cards)
    assert "flagged" in cards[0].classes


def test_names_stay_text_in_the_page_and_its_charts(market):
    hostile = "<script>x</script> $a$"
    market.edit("cards.yaml", "name: Honey", f"name: '{hostile}'")
    market.edit("cards.yaml", "title: Market Day", f"title: '{hostile}'")
    market.edit(
        "market_rules.py",
        "    def __str__",
        f"    def kind(self):\n        return '{hostile}'\n\n    def __str__",
    )
    page = report(market, "--games", 60)
    assert page.xpath("//script") == []
    assert page.findtext(".//h1") == hostile
    charts = [
        base64.b64decode(img.get("src").split(",")[1]).decode() for img in page.find_class("chart")
    ]
    assert any("&lt;script&gt;x&lt;/script&gt; $a$" in chart for chart in charts)


def test_unused_cards_and_moves_are_reported(market):
    market.edit(
        "market_rules.py",
        "    def __str__",
        "    def kind(self):\n        return self.card.name\n\n    def __str__",
    )
    market.edit("market_rules.py", "return seat if self.hands[seat]", "return seat if self.deck")
    market.edit(
        "market_rules.py",
        "for move in turn.moves if",
        "for move in turn.moves if move.card.coins < 9 and",
    )
    market.edit(
        "cards.yaml",
        "- {name: Honey",
        "- {name: Crown, coins: 9, bid: 0}\n          - {name: Honey",
    )
    market.edit("market_rules.py", "move: move.card.bid", "move: move.card.bid or 99")
    market.edit("cards.yaml", "players: 2-4", "players: 2")
    market.edit(
        "cards.yaml", "count: 3}\n          - {name: Crown", "count: 4}\n          - {name: Crown"
    )
    market.edit("market_rules.py", "if self.deck else", "if len(self.deck) > 1 else")
    findings = report(market, "--games", 40).get_element_by_id("findings").text_content()
    assert "never choose some moves.Crown" in findings
    assert "No move used 1 card.Crown" in findings


def test_a_solo_game_gets_scores_and_not_win_shares(project):
    page = report(project, "palm-island", "-f", ROOT, "--games", 8)
    assert "Win share" not in page.xpath("(//table)[3]")[0].text_content()
    assert "without one copy" in page.text_content()
    assert "From 2 deals for each card" in page.text_content()


def test_a_game_that_never_ends_still_gets_a_page(market):
    market.edit("market_rules.py", "    bots = {", "    move_cap = 5\n    bots = {")
    assert "never ended" in report(market, "--games", 2).text_content()


def test_every_finding_and_section_names_its_games_bots_and_settings(market):
    page = report(market, "--games", 40, "--bots", "random", "--set", "hand_size=2")
    findings = page.get_element_by_id("findings")
    assert "Random bots do not try to win" in findings[0].text_content()
    for finding in findings[1:]:
        [source] = finding.find_class("source")
        assert "hand_size=2" in source.text
        assert "game" in source.text
        if finding.findtext("b").startswith("Seat"):
            assert "heuristic bots" in source.text
    for heading in page.xpath("//h2")[1:]:
        assert "hand_size=2" in heading.xpath("following-sibling::p[@class='source']")[0].text


def test_it_reads_on_a_phone(market, page):
    market.edit("cards.yaml", "name: Honey", f"name: {'Honey' * 12}")
    html = report(market, "--games", 40)
    resize(page, 375, 700)
    page.goto((market.folder / "out/report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert len(each(page, ".verdict")) == 6
    assert max(each(page, "td, img", "e.getBoundingClientRect().right")) <= 375
    scales = each(page, ".chart", "e.width / e.naturalWidth")
    assert len(scales) == len(html.find_class("chart"))
    assert min(scales) * 10 * 96 / 72 >= 11  # a chart's 10-point labels, in pixels


def test_it_names_the_cards_left_out_and_why_seats_get_no_verdict(monkeypatch):
    monkeypatch.setattr(Study, "bot", "random")
    boat = ROOT / "examples" / "leaky-boat"
    main = generator.playtest(boat, players=2, games=40, bots="random", cards=True)
    findings = " ".join(" ".join(one) for one in findings_of(Study(main, [main], [], [])))
    assert "6 of 14 cards could not be weighed" in findings
    assert "deals none of their pile to a player: Split Plank, Burst Hull" in findings
    assert "The players win or lose together, so no seat can have an edge." in findings


def test_a_gap_in_the_check_of_the_bots_comes_before_any_verdict(monkeypatch):
    monkeypatch.setattr(Study, "bot", "random")
    main = generator.playtest(ROOT / "examples" / "leaky-boat", players=2, games=4, bots="random")
    main = replace(main, check=BotCheck(gaps=("The search bot was ahead.",)))
    found = findings_of(Study(main, [main], [], []))
    (gap,) = (one for one in found if one.detail == "The search bot was ahead.")
    assert gap.mood == "look"
    assert all("bots" in one.headline for one in found[: found.index(gap)])


def test_on_a4_no_heading_is_stranded_and_no_table_is_split(market, page):
    market.edit("cards.yaml", "players: 2-4", "players: 1")
    html = report(market, "--games", 40)
    headings = html.xpath("//h2/text()")
    page.goto((market.folder / "out/report.html").as_uri())
    each(page, "table", "e.rows[0].cells[0].prepend('<<')")
    each(page, "table", "e.rows[e.rows.length - 1].cells[0].append('>>')")
    each(page, ".source", "e.append('$$')")
    for millimetres in range(0, 240, 40):  # so that the pages break in many places
        page.evaluate(f"document.body.style.paddingTop = '{millimetres}mm'")
        pdf = page.pdf(format="A4", margin=dict.fromkeys(("top", "right", "bottom", "left"), "1cm"))
        for sheet in pypdfium2.PdfDocument(pdf):
            text = sheet.get_textpage().get_text_range().strip()
            assert text.count("<<") == text.count(">>")
            assert text.rpartition("\n")[2] not in headings
            if any(heading in text for heading in headings[1:]) and text.endswith("$$"):
                pictures = sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
                lowest = sheet.get_textpage().get_charbox(len(text) - 1)[1]
                assert any(part.get_bounds()[3] < lowest for part in pictures)
