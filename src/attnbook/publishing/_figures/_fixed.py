"""A page's pictures for a slide or for paper, where there is no screen to choose for and no scrolling."""

from bs4 import Tag


def fix_pictures(html: Tag) -> None:
    """Give each its wide form, if it has one, and have it load at once."""
    for source in html.select("picture > source[width]"):
        if image := source.find_next_sibling("img"):
            image.attrs |= {"src": source["srcset"], "width": source["width"], "height": source["height"]}
    for image in html.find_all("img", loading=True):
        del image["loading"]
