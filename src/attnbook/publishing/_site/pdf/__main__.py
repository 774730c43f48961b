"""python -m attnbook.publishing._site.pdf SITE OUT, the older form of `attnbook pdf SITE --out OUT`."""

import argparse
from pathlib import Path

from attnbook.publishing._errors import BuildError
from attnbook.publishing._site.pdf._edition import Edition, languages_of
from attnbook.publishing._site.pdf._publishing import print_to_folder


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the built site as one PDF a language.")
    parser.add_argument("site", type=Path, help="the folder that `attnbook build` wrote")
    parser.add_argument("out", type=Path, help="the folder for attnbook-en.pdf and attnbook-ja.pdf")
    arguments = parser.parse_args()
    try:
        books = [Edition(arguments.site / language) for language in languages_of(arguments.site)]
        for pdf in print_to_folder(books, arguments.out):
            print(f"Wrote {pdf}")
    except BuildError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
