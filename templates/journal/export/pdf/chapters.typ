// The page, and a session's opening and passages on it.
#import "theme.typ": *
#import "passages.typ": passage, small

// The same on left and right pages, since a volume does not know on which it will be bound.
#let margin = (x: 18mm, top: 21mm, bottom: 20mm)

#let pages(body) = {
  set page(paper: "a5", margin: margin)
  // The language is the player's and is not known here, so no word is split by English rules.
  set text(font: serif, size: 9.5pt, fill: ink, hyphenate: false)
  set par(justify: true, leading: 0.74em, spacing: 0.74em, first-line-indent: 1.2em)
  set block(spacing: 1.1em)
  body
}

#let centred(body) = {
  set align(center)
  set par(justify: false, first-line-indent: 0pt, leading: 0.5em)
  body
}

#let rows(pairs, ..options) = small(grid(
  column-gutter: 9pt, row-gutter: 5.5pt, ..options,
  ..pairs.map(((label, value)) => (label, text(fill: ink, value))).flatten(),
))

#let chapter-title(name, title) = {
  v(14mm)
  centred({
    if name != "" and title != "" { block(eyebrow(name, size: 7.5pt, fill: accent)) }
    block(text(size: 20pt, weight: 500, if title == "" { name } else { title }))
  })
}

#let opening(session) = {
  chapter-title(session.label, session.title)
  centred(block(above: 1.3em, text(size: 8.5pt, style: "italic", fill: soft, session.date)))
  if session.recap != () {
    block(above: 7mm, width: 100%, inset: (x: 8mm, y: 8pt), stroke: (y: 0.4pt + rule),
      rows(session.recap, columns: (22mm, 1fr), align: (end, start)))
  }
  v(9mm, weak: true)
}

#let part(part) = if "pages" in part {
  let bound(page) = place(dx: -margin.x, dy: -margin.top, image(part.file, page: page, width: 148mm, height: 210mm))
  part.pages.map(bound).join(pagebreak())
} else {
  if part.opening != none { opening(part.opening) }
  // In one block, so that typst keeps its pages when the running heads settle.
  block(width: 100%, part.passages.map(passage).join())
}
