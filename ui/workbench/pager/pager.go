// Package pager scrolls through a document of any length at the cost of what
// is on the screen.
package pager

import "bdd/ui/workbench/canvas"

// place is a row within an item. It survives a change of width.
type place struct{ item, row int }

// Pager is a window on a document. The zero Pager shows nothing.
type Pager struct {
	doc           Document
	width, height int
	top           place
	wrapped       map[int][]canvas.Line
}

// Show replaces the document and keeps the reading position.
func (p *Pager) Show(doc Document) {
	p.doc, p.wrapped = doc, nil
	p.settle()
}

// Resize sets the size of the window and keeps the reading position.
func (p *Pager) Resize(width, height int) {
	if width <= 0 || height <= 0 {
		return // a hidden window keeps its place
	}
	if width != p.width {
		p.wrapped = nil
	}
	p.width, p.height = width, height
	p.settle()
}

// Top is the first item in the window.
func (p *Pager) Top() int { return p.top.item }

// Height is the number of rows in the window.
func (p *Pager) Height() int { return p.height }

// Goto puts an item at the top, or as near as the end of the document allows.
func (p *Pager) Goto(item int) {
	p.top = place{item: max(item, 0)}
	p.settle()
}

// End shows the end of the document.
func (p *Pager) End() { p.Goto(p.len()) }

// Scroll moves the window down by some rows, or up if they are negative.
func (p *Pager) Scroll(rows int) {
	if p.ready() {
		p.top = p.move(p.top, rows)
		p.settle()
	}
}

// Reveal scrolls as little as it takes to show an item, or its start if it
// does not fit.
func (p *Pager) Reveal(item int) {
	if !p.ready() || item >= p.len() {
		return
	}
	if top := p.move(place{item, len(p.rows(item)) - 1}, 1-p.height); p.top.before(top) {
		p.top = top
	}
	if start := (place{item: item}); start.before(p.top) {
		p.top = start
	}
}

// AtEnd reports whether the last row of the document is in the window.
func (p *Pager) AtEnd() bool { return !p.ready() || !p.top.before(p.lastTop()) }

// Progress is how far the window has moved, from 0 to 1, and whether it can move.
func (p *Pager) Progress() (fraction float64, scrolls bool) {
	if !p.ready() || p.lastTop() == (place{}) {
		return 0, false
	}
	offset := func(at place) float64 { return float64(at.item) + float64(at.row)/float64(len(p.rows(at.item))) }
	return offset(p.top) / offset(p.lastTop()), true
}

// Visible returns the rows in the window.
func (p *Pager) Visible() []canvas.Line {
	if !p.ready() {
		return nil
	}
	visible := append(make([]canvas.Line, 0, p.height), p.rows(p.top.item)[p.top.row:]...)
	for item := p.top.item + 1; item < p.len() && len(visible) < p.height; item++ {
		visible = append(visible, p.rows(item)...)
	}
	return visible[:min(len(visible), p.height)]
}

// Needs is the height that would show the whole document at a width, up to limit.
func (p *Pager) Needs(width, limit int) int {
	if width != p.width {
		p.width, p.wrapped = width, nil // Resize follows, and settles
	}
	rows := 0
	for item := 0; item < p.len() && rows < limit; item++ {
		rows += len(p.rows(item))
	}
	return min(rows, limit)
}

func (a place) before(b place) bool { return a.item < b.item || a.item == b.item && a.row < b.row }

func (p *Pager) ready() bool { return p.len() > 0 && p.height > 0 }

func (p *Pager) len() int {
	if p.doc == nil {
		return 0
	}
	return p.doc.Len()
}

// maxWrapped bounds the items whose rows are remembered.
const maxWrapped = 1024

func (p *Pager) rows(item int) []canvas.Line {
	rows, known := p.wrapped[item]
	if !known {
		if p.wrapped == nil || len(p.wrapped) > maxWrapped {
			p.wrapped = map[int][]canvas.Line{}
		}
		rows = p.doc.Rows(item, p.width)
		p.wrapped[item] = rows
	}
	return rows
}

// move returns the place some rows from another, stopping at either end.
func (p *Pager) move(at place, rows int) place {
	at.row += rows
	for at.row < 0 && at.item > 0 {
		at.item--
		at.row += len(p.rows(at.item))
	}
	for at.row >= len(p.rows(at.item)) && at.item < p.len()-1 {
		at.row -= len(p.rows(at.item))
		at.item++
	}
	at.row = max(0, min(at.row, len(p.rows(at.item))-1))
	return at
}

func (p *Pager) lastTop() place {
	last := p.len() - 1
	return p.move(place{last, len(p.rows(last)) - 1}, 1-p.height)
}

// settle keeps the window inside the document.
func (p *Pager) settle() {
	if !p.ready() {
		return
	}
	if last := p.lastTop(); last.before(p.top) {
		p.top = last
	}
	p.top.row = min(p.top.row, len(p.rows(p.top.item))-1)
}
