from bs4 import BeautifulSoup
from matplotlib.animation import ArtistAnimation
from matplotlib.figure import Figure

from attnbook.publishing._syntax._animations import self_contained


def player():
    figure = Figure(figsize=(0.2, 0.2))
    return ArtistAnimation(figure, [[figure.text(0, 0, "o")]]).to_jshtml()


def test_the_player_is_the_same_in_every_build_and_needs_no_font_from_elsewhere():
    html = self_contained(player(), "_page_0")
    assert html == self_contained(player(), "_page_0")
    page = BeautifulSoup(html, "html.parser")
    assert page.select("link") == []
    assert "".join(button.text.strip() for button in page.select("button")) == "−«‹◄‖►›»+"


def test_other_html_is_left_alone():
    html = '<i class="fa fa-play"></i>'
    assert self_contained(html, "_page_0") == html
