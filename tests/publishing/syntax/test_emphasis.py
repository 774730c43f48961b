import pytest
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from attnbook.publishing._syntax._emphasis import allowing_japanese


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("**「重み」**は", "<strong>「重み」</strong>は"),
        ("これが**「重み」**です", "これが<strong>「重み」</strong>です"),
        ("**終わり。**次は**続き。**です", "<strong>終わり。</strong>次は<strong>続き。</strong>です"),
        ("**重み (weight)**を", "<strong>重み (weight)</strong>を"),
        ("関数**`f`**は", "関数<strong><code>f</code></strong>は"),
        ("**外の*「内」*です**", "<strong>外の<em>「内」</em>です</strong>"),
        ("縦 * 横 * 高さ", "縦 * 横 * 高さ"),
        ("変数_名前_です", "変数_名前_です"),
        ('a**"b"**c', "a**&quot;b&quot;**c"),
    ],
)
def test_emphasis(monkeypatch, source, html):
    monkeypatch.setattr(StateInline, "scanDelims", allowing_japanese(StateInline.scanDelims))
    assert MarkdownIt().renderInline(source) == html
