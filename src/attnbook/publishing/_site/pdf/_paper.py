"""Turn the text of a web page into that of a printed one."""

from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from attnbook.publishing._figures._fixed import fix_pictures
from attnbook.publishing._site._messages import translate

# The front page's contents give way to ours. With no script, a widget is its still.
_WEB_ONLY = """
    script, .headerlink, .how-to-run, .site-only, .moved, .dark-form,
    section:has(> h2):has(> .toctree-wrapper), .toctree-wrapper
"""


def element(name: str, text: str = "", *, kind: str = "", **attributes: str) -> Tag:
    """A new element, whose class is ``kind``."""
    attributes |= {"class": kind} if kind else {}
    return BeautifulSoup("", "html.parser").new_tag(name, attrs=attributes, string=text)


def anchor(page: str, name: str = "") -> str:
    """An id that holds among those of all the other pages."""
    return f"{page}--{name}"


def for_paper(page: BeautifulSoup, name: str, language: str) -> Tag:
    """Return the page's article. Its links within the site gain ``data-target``, the id that they seek."""
    (article,) = page.find_all("article")
    for unwanted in article.select(_WEB_ONLY):
        unwanted.extract()
    for fold in article.find_all("details"):
        fold["open"] = ""
    fix_pictures(article)  # a wide form fits the paper at the same scale, and takes less of its height
    _caption_widgets(article, language)
    for target in article.find_all(id=True):
        target["id"] = anchor(name, str(target["id"]))
    article["id"] = anchor(name)
    for link in article.find_all("a", href=True):
        address = urlsplit(str(link["href"]))
        if not address.scheme:
            other = address.path.removesuffix(".html") or name
            link["data-target"] = anchor(other, unquote(address.fragment))
            link["href"] = address._replace(path=address.path or f"{name}.html").geturl()
    return article


def _caption_widgets(article: Tag, language: str) -> None:
    """Their captions end by asking for JavaScript."""
    moves = translate(language, "On the book's site, this picture moves.")
    for widget in article.select(".ab-widget"):
        for caption in widget.select(".ab-caption"):
            description = caption.contents[0]
            caption.clear()
            caption.extend(
                [description, " ", element("a", moves, kind="to-the-site", href=f"#{widget['id']}")]
            )
