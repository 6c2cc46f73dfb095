"""The page keeps your place, in headless Chromium."""

import pytest

from tests.preview.using import box_of, next_frame, reload, showing, wait_for_text

CARDS = "\n".join(f"- {{name: C{n}, kind: {'odd' if n % 2 else 'even'}}}" for n in range(90))
DRAWN = "document.images.length"


def below_header(tab, name):
    return box_of(tab, f"figure:has([alt={name}])")["top"] - box_of(tab, "header")["bottom"]


def scroll_to(tab, name):
    tab.run(f"scrollBy(0, {below_header(tab, name) - 10})")
    next_frame(tab)


def set_size(tab, size):
    tab.run(f"zoom.value = {size}; zoom.dispatchEvent(new Event('input', {{bubbles: true}}))")


def test_the_card_in_view_stays_there_whatever_moves_the_others(tab, project):
    tab.resize(900, 600)
    with showing(tab, project.deck(CARDS), ready=DRAWN):
        scroll_to(tab, "C40")

        def save(old, new, awaited):
            project.edit("cards.yaml", old, new)
            wait_for_text(tab, "body", awaited)

        for step, change in enumerate(
            (
                lambda: set_size(tab, 7),
                lambda: set_size(tab, 2),
                lambda: tab.click("#trim"),
                lambda: tab.type("#filter", "even"),
                lambda: reload(tab),
                lambda: [tab.type("#filter", words) for words in ("nothing", "odd", "C8", "")],
                lambda: tab.resize(375, 600),
                lambda: save("{name: C0,", "{each: {name: [N1, N2, N3, N4, N5]},", "N5"),
                lambda: save("C1,", "C1, count: two,", "last good cards"),
            )
        ):
            change()
            next_frame(tab)
            assert below_header(tab, "C40") == pytest.approx(10, abs=1.5), step
        assert tab.run("document.documentElement.scrollWidth") <= 375


def test_a_reload_keeps_the_controls_and_a_scroll_chooses_a_new_place(tab, project):
    tab.resize(900, 600)
    with showing(tab, project.deck(CARDS), ready=DRAWN):
        set_size(tab, 3.5)
        assert tab.run("scrollY") == 0
        for tool in ("#backs", "#safe"):
            tab.click(tool)
        tab.type("#filter", "odd")
        scroll_to(tab, "C43")
        controls = ("#tools input", "e.type == 'checkbox' ? e.checked : e.value")
        reload(tab)
        assert tab.each(*controls) == ["odd", False, False, True, "3.5"]
        assert len(tab.each("figure")) == 45
        tab.type("#filter", "")
        assert below_header(tab, "C43") == pytest.approx(10, abs=1.5)
        tab.type("#filter", "even")
        assert below_header(tab, "C44") == pytest.approx(10, abs=1.5)
