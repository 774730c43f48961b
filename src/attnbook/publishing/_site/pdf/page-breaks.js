// Choose where pages break. CSS cannot float a figure to the next page, so it would leave a gap behind.
// A script cannot see pages, but it can see columns of the same size, which Chromium breaks in the same way.
async ({ width, height }) => {
  const SMALL_GAP = height / 10;
  const SCALES = [0.95, 0.9, 0.85];
  // A box is kept whole up to this share of a page, which is the greatest gap that it can then leave.
  const KEPT_WHOLE = [
    [".exercise, .provenance", 0.32],
    [".cell_output, .solution, .pst-scrollable-table-container", 0.25],
    [".cell, pre, .admonition, .belief, .citation, li, dd", 0.18],
  ];
  const BLOCKS = ":is(section, .aside) > :not(section, .aside, [hidden])";

  const heightOf = (box) => box.getBoundingClientRect().height;
  const isPicture = (block) => block.matches(".cell:has(figure, .ab-widget):not(:has(.cell_input))");
  const isHeading = (block) => block.matches("h1, h2, h3, h4, summary");

  function shrinkWhatOverflows(chapter) {
    for (const box of chapter.querySelectorAll("div.math, .pst-scrollable-table-container")) {
      if (box.scrollWidth > box.clientWidth) box.style.zoom = (0.98 * box.clientWidth) / box.scrollWidth;
    }
  }

  function keepShortBoxesWhole(chapter) {
    const short = KEPT_WHOLE.flatMap(([boxes, share]) =>
      [...chapter.querySelectorAll(boxes)].filter((box) => heightOf(box) < share * height),
    );
    for (const box of short) box.classList.add("unsplit");
  }

  function floatPictures(chapter) {
    const blocks = () => [...chapter.querySelectorAll(BLOCKS)].filter(heightOf);
    const pieces = (block) => {
      const origin = chapter.getBoundingClientRect();
      return [...block.getClientRects()].map(({ left, right, bottom }) => ({
        page: Math.floor(((left + right) / 2 - origin.left) / width),
        room: origin.top + height - bottom,
      }));
    };
    const pageOf = (picture) => pieces(picture.querySelector("figure, .ab-widget"))[0].page;
    // The room that is left at the foot of a page.
    const gapOn = (page) => {
      const onPage = blocks()
        .flatMap(pieces)
        .filter((piece) => piece.page === page);
      return Math.min(height, ...onPage.map((piece) => piece.room));
    };

    function opensItsPage(picture) {
      const all = blocks();
      const before = all.slice(0, all.indexOf(picture)).findLast((block) => !isHeading(block));
      return before && pieces(before).at(-1).page < pageOf(picture);
    }

    function shrinkOnto(page, picture) {
      for (const scale of SCALES) {
        picture.style.setProperty("--scale", scale);
        if (pageOf(picture) === page) return true;
      }
      picture.style.removeProperty("--scale");
      return false;
    }

    // Let the text that follows come first, until the page is full. Pictures keep their order.
    function fillWithText(page, picture) {
      const all = blocks();
      const following = all.slice(all.indexOf(picture) + 1);
      const waiting = [picture];
      let gap = gapOn(page);
      for (const [place, block] of following.entries()) {
        if (isPicture(block)) waiting.push(block);
        if (isPicture(block) || isHeading(block) || following[place + 1]?.matches("div.math")) continue;
        const homes = waiting.map((each) => [each, each.parentNode, each.nextSibling]);
        block.after(...waiting);
        if (gapOn(page) >= gap || pageOf(picture) > page + 1) {
          for (const [each, parent, next] of homes.reverse()) parent.insertBefore(each, next);
          return;
        }
        gap = gapOn(page);
        if (gap < SMALL_GAP) return;
      }
    }

    const pictures = blocks().filter(isPicture);
    const homes = new Map(pictures.map((picture) => [picture, picture.parentNode]));
    for (const picture of pictures) {
      const page = pageOf(picture) - 1;
      if (opensItsPage(picture) && gapOn(page) > SMALL_GAP && !shrinkOnto(page, picture)) {
        fillWithText(page, picture);
      }
      picture.classList.toggle("visitor", picture.parentNode !== homes.get(picture));
    }
  }

  await document.fonts.ready;
  for (const chapter of document.querySelectorAll("body > article")) {
    shrinkWhatOverflows(chapter);
    keepShortBoxesWhole(chapter);
    chapter.style.cssText = `width: ${width}px; height: ${height}px; columns: ${width}px; gap: 0; column-fill: auto`;
    floatPictures(chapter);
    chapter.style.cssText = "";
  }
};
