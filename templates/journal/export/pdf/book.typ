// The book: its title page, contents, a chapter for each session, and the cast.
#import "theme.typ": *
#import "dice.typ": ornament
#import "chapters.typ": centred, chapter-title, pages, part, rows
#import "passages.typ": fitted
#import "prose.typ": prose

#let book = json("book.json")

#set document(title: book.title)
#show: pages

#let cut(words) = {
  let letters = words.clusters()
  if letters.len() > 48 { letters.slice(0, 47).join() + "…" } else { words }
}

// `number` is its place in the book, by which the contents and its running head find it.
#let chapter(number, full, body) = {
  let start = label("chapter-" + str(number))
  set page(
    header: context if here().page() != locate(start).page() {
      let even = calc.even(here().page())
      align(center, text(size: 8pt, style: "italic", fill: soft, cut(if even { book.title } else { full })))
    },
    footer: context align(center, text(size: 8pt, fill: soft, str(here().page()))),
  )
  place(hide[#heading(full)#start])
  body
}

#let profile(sheet) = block(width: 100%, above: 2em, breakable: sheet.notes != () or sheet.rows.len() > 12 or sheet.rows.flatten().sum(default: "").len() > 800, {
  let words = {
    set par(justify: false, first-line-indent: 0pt)
    block(sticky: true, below: 0.8em, text(size: 12.5pt, weight: 600, sheet.name))
    if sheet.concept != "" { block(sticky: sheet.rows != (), text(style: "italic", fill: soft, sheet.concept)) }
    if sheet.rows != () { rows(sheet.rows, columns: (19mm, 1fr)) }
  }
  block(sticky: true, line(length: 100%, stroke: 0.4pt + rule))
  if sheet.picture == none { words } else {
    grid(columns: (1fr, auto), column-gutter: 10pt, words, fitted(sheet.picture, 32mm, 42mm))
  }
  set text(size: 8.8pt)
  prose(sheet.notes)
})

#page(margin: 12mm, rect(width: 100%, height: 100%, stroke: 0.9pt + accent, inset: 3pt,
  rect(width: 100%, height: 100%, stroke: 0.3pt + accent, inset: 11mm, centred({
    v(2fr)
    block(text(size: if book.title.len() > 60 { 16pt } else { 30pt }, weight: 600, book.title))
    v(9mm)
    block(ornament(17pt))
    v(9mm)
    block(text(size: if book.subtitle.len() > 120 { 8pt } else { 12pt }, style: "italic", book.subtitle))
    v(3fr)
    block(eyebrow(book.dates, size: 7pt))
  })),
))

#page({
  chapter-title("", "Contents")
  v(8mm)
  set par(justify: false, first-line-indent: 0pt)
  let parts = book.chapters.map(c => (c.label, if c.title == "" { emph(c.listed_as) } else { c.title }))
  for (number, (name, title)) in (parts + book.appendices.map(back => ("", back.title))).enumerate() {
    let start = label("chapter-" + str(number))
    block(above: if number == parts.len() { 2em } else { 1.05em }, link(start, grid(
      columns: (22mm, 1fr, 9mm),
      pad(top: 1.8pt, eyebrow(name)),
      title + h(4pt) + box(width: 1fr, repeat(gap: 3pt, text(fill: rule)[.])),
      align(end + bottom, context str(locate(start).page())),
    )))
  }
})

#for (number, session) in book.chapters.enumerate() {
  chapter(number, session.heading, session.parts.map(part).join(pagebreak()))
}

#for (number, back) in book.appendices.enumerate(start: book.chapters.len()) {
  chapter(number, back.title, { chapter-title("", back.title); v(5mm); back.profiles.map(profile).join() })
}
