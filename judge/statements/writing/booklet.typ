// The look of the PDF. pdf.py writes data.json, whose bodies call the functions here.
#let data = json("data.json")
#let accent = rgb("#1f3a93")
#let quiet = luma(85)
#let shade = luma(243)
#let rule = 0.5pt + luma(150)
#let serif = ("Libertinus Serif", "Noto Serif CJK SC", "Noto Sans CJK SC", "WenQuanYi Micro Hei")
#let tallest-picture = 13cm

#let title = if data.cover == none { data.chapters.first().name } else { data.cover.title }
#set document(title: title, date: none)
#set page(paper: "a4", margin: (x: 2.2cm, top: 2.6cm, bottom: 2.4cm))
#set text(font: serif, size: 11pt, lang: data.chapters.first().language)
#set par(justify: true, leading: 0.6em, spacing: 0.95em)
#set list(indent: 0.8em)
#set enum(indent: 0.8em, numbering: "1.a.i.")
#set figure(numbering: none)
#set table(stroke: rule, inset: (x: 0.75em, y: 0.5em))
#show table: set par(justify: false)
#show table.cell: set align(horizon)
#show figure.where(kind: table): set block(breakable: true)
#show figure.caption: set text(size: 0.9em)
#show math.equation: set text(size: 0.96em)
#show raw: set text(size: 1.02em, ligatures: false)
#show link: set text(fill: accent)
#show quote.where(block: true): set pad(x: 2em)
#show heading: set par(justify: false)
#show heading.where(level: 2): set text(size: 13.5pt, fill: accent)
#show heading.where(level: 2): set block(above: 1.35em, below: 0.7em)

// A break in a sample's line would change its meaning. So long lines are set smaller, and a line
// that is still too long is broken with an arrow.
#let verbatim(content) = layout(space => {
  set par(justify: false, leading: 0.5em)
  set align(left)
  let lines = content.replace("\t", "    ").split("\n").map(line => line.clusters())
  let fitting = space.width / measure(raw("0")).width - 0.5
  let ratio = calc.clamp(fitting / calc.max(1, ..lines.map(array.len)), 0.75, 1)
  let width = calc.max(8, calc.floor(fitting / ratio))
  let broken = lines.map(line => {
    if line.len() <= width { line.join(default: "") }
    else { line.chunks(width - 2).map(array.join).join("\n↪ ") }
  })
  text(size: ratio * 1em, raw(broken.join("\n"), block: true))
})

#let listing(text) = block(
  width: 100%, fill: shade, inset: 8pt, radius: 2pt,
  breakable: text.split("\n").len() > 15 or text.len() > 1500,
  verbatim(text),
)

#let epigraph(body) = align(right, block(width: 55%, text(size: 0.9em, style: "italic", body)))

#let fit-picture(picture, size) = box(layout(space => {
  let natural = measure(picture)
  let ratio = natural.width / natural.height
  let pixel = 0.75pt
  let (kind, amount) = size
  let width = amount * (
    share: calc.min(space.width, 16.6cm), width: pixel, height: pixel * ratio, scale: natural.width,
  ).at(kind)
  set image(width: calc.min(width, space.width, tallest-picture * ratio))
  picture
}))

#let piece((code, text, size)) = {
  if code == "" { raw(if size == none { "$" + text + "$" } else { "[" + text + "]" }) }
  else if size == none { eval(code, mode: "markup") }
  else { fit-picture(eval(code, mode: "markup"), size) }
}

#let illustrated(width, picture, body) = grid(columns: (1fr, width), column-gutter: 1.2em, body, {
  set text(size: 8pt, fill: quiet)
  set par(justify: false)
  align(center, picture)
})

#let sample-title(body) = text(size: 10pt, weight: "bold", body)

#let sample-columns(shown) = {
  let titles = shown.titles.map(title => grid.cell(fill: shade, inset: (x: 7pt, y: 5pt), sample-title(title)))
  let texts = shown.parts.map(part => verbatim(part.text))
  set grid(stroke: rule, inset: 7pt)
  if shown.is_wide { grid(columns: 1fr, ..titles.zip(texts).flatten()) }
  else { grid(columns: (1fr, 1fr), grid.header(..titles), ..texts) }
}

#let sample-dialogue(shown) = {
  let (jury, solution) = shown.titles.map(title => text(size: 10pt, title))
  let titles = grid(columns: (1fr, auto, 1fr), align: (left, center, right), jury, sample-title(shown.dialogue_title), solution)
  let turns = shown.parts.map(part => {
    let turn = block.with(width: 58%, inset: (x: 6pt, y: 4.5pt), radius: 2pt, spacing: 3pt)
    if part.side == "input" { turn(fill: shade, verbatim(part.text)) }
    else if part.side == "output" { align(right, turn(stroke: rule, verbatim(part.text))) }
    else { align(center, text(size: 9.5pt, style: "italic", fill: quiet, part.text)) }
  })
  grid(columns: 1fr, stroke: rule, inset: 7pt,
    grid.header(grid.cell(fill: shade, inset: (x: 7pt, y: 5pt), titles)), turns.join())
}

// A short sample stays on one page.
#let sample(shown) = {
  let lines = shown.parts.map(part => part.text.split("\n").len() + calc.quo(part.text.len(), 85))
  let is-dialogue = shown.dialogue_title != ""
  let height = if is-dialogue { lines.sum(default: 0) + lines.len() } else if shown.is_wide { lines.sum() } else { calc.max(..lines) }
  block(width: 100%, breakable: height > 25, if is-dialogue { sample-dialogue(shown) } else { sample-columns(shown) })
}

#let cover-page(cover) = page(margin: (x: 2.6cm, top: 7cm), {
  set par(justify: false)
  text(size: 32pt, weight: "bold", cover.title)
  v(0.2em)
  line(length: 100%, stroke: 2pt + accent)
  v(2.2cm)
  let rows = cover.rows.zip(data.chapters).enumerate().map(((index, (row, chapter))) => (
    text(weight: "bold", fill: accent, chapter.letter),
    strong(row.first()),
    ..row.slice(1),
    context {
      let start = query(heading.where(level: 1)).at(index).location()
      link(start, str(start.page()))
    },
  ))
  table(
    columns: (auto, 1fr, ..cover.columns.map(_ => auto)),
    stroke: (_, _) => (x: none, top: none, bottom: rule),
    inset: (x: 0.55em, y: 0.75em),
    table.header([], ..cover.columns.map(text.with(size: 9.5pt, fill: quiet)), text(size: 9.5pt, fill: quiet, cover.page)),
    ..rows.flatten(),
  )
})

#let chapter-pages(chapter) = {
  let full-name = if chapter.label == "" { chapter.name } else { chapter.label + ". " + chapter.name }
  set text(lang: chapter.language)
  set page(
    header: if data.cover != none {
      set text(size: 9.5pt, fill: quiet)
      set par(justify: false)
      grid(columns: (1fr, auto), column-gutter: 2em, title, full-name)
    },
    footer: context align(center, text(size: 9.5pt, fill: quiet, counter(page).display("1 / 1", both: true))),
  )
  counter(footnote).update(0)
  show heading.where(level: 1): _ => block(below: 0.65em, {
    set text(size: 21pt)
    if chapter.label != "" { text(fill: accent, chapter.label + ". ") }
    chapter.name
  })
  heading(level: 1, full-name)
  block(width: 100%, stroke: (top: 1.2pt + accent, bottom: rule), inset: (top: 8pt, bottom: 7pt), below: 1.3em, {
    set par(justify: false, leading: 0.9em)
    chapter.limits.map(((label, value)) => box(stack(spacing: 5pt,
      text(size: 9pt, fill: quiet, label), text(size: 10.5pt, value),
    ))).join(h(2.4em, weak: true))
  })
  eval(chapter.body, mode: "markup", scope: (
    piece: index => piece(chapter.pieces.at(index)),
    listing: listing, sample: sample, epigraph: epigraph, illustrated: illustrated,
  ))
}

#if data.cover != none { cover-page(data.cover) }
#for chapter in data.chapters { chapter-pages(chapter) }
