package wording

import (
	"slices"
	"strconv"
	"sync"

	"bdd/model"
	"bdd/model/parallel"
)

// Index is a backlog that has been reviewed. It can also check one unsaved row,
// as a form does on each keystroke. It is safe for concurrent use.
type Index struct {
	critic  *Critic
	rows    []model.Requirement
	places  map[string]int // of each id, plus one
	digests []digest
	alone   []tally // what the row rules found
	claims  table
	alike   likeness
}

// digest is what the backlog rules need to know about a row.
type digest struct {
	claims []claim
	profile
}

// Index reviews a backlog, whose criteria must not be changed in place afterwards.
// Rows that were in the critic's last index are not read again.
func (c *Critic) Index(rows []model.Requirement) *Index {
	earlier := c.latest.Load()
	if slices.EqualFunc(rows, earlier.rows, sameRow) {
		return earlier
	}
	x := &Index{critic: c, rows: slices.Clone(rows), digests: make([]digest, len(rows)), alone: make([]tally, len(rows))}
	parallel.Runs(len(rows), func(start, end int) {
		v := c.newReview()
		for i := start; i < end; i++ {
			if was := earlier.places[rows[i].ID] - 1; was >= 0 && sameRow(rows[i], earlier.rows[was]) {
				x.digests[i], x.alone[i] = earlier.digests[was], earlier.alone[was]
			} else if rows[i].Status != model.Retired {
				v.read(&rows[i])
				v.checkRow()
				x.digests[i], x.alone[i] = v.digest, v.tally
			}
		}
	})
	x.file()
	c.latest.Store(x)
	return x
}

// sameRow compares all that the rules read.
func sameRow(a, b model.Requirement) bool {
	return a.ID == b.ID && a.Status == b.Status && a.Equal(b.Wording)
}

// file fills the tables that find a row, or others like it.
func (x *Index) file() {
	var likening sync.WaitGroup
	likening.Go(func() { x.alike = newLikeness(x.digests) })
	defer likening.Wait()
	x.places = make(map[string]int, len(x.rows))
	claims := 0
	for i := range x.rows {
		x.places[x.rows[i].ID] = i + 1
		claims += len(x.digests[i].claims)
	}
	x.claims.reset(claims)
	for i, d := range x.digests {
		for n, c := range d.claims {
			x.claims.add(witness{c.key, c.value, int32(i), int32(n)})
		}
	}
}

// Findings reviews row i, alone and against all the others. A retired row gets
// none, and is compared with nothing.
func (x *Index) Findings(i int) []model.Finding {
	if x.rows[i].Status == model.Retired {
		return nil
	}
	p := report{critic: x.critic, row: &x.rows[i], tally: x.alone[i]}
	p.found = slices.Clone(p.found)
	x.compare(&p, x.digests[i], i)
	return p.sorted()
}

// Check reviews a row against the backlog, in place of the row with its id.
func (x *Index) Check(r model.Requirement) []model.Finding {
	v := x.critic.newReview()
	v.read(&r)
	v.checkRow()
	if r.Status != model.Retired {
		x.compare(&v.report, v.digest, x.places[r.ID]-1)
	}
	return v.sorted()
}

// compare applies the backlog rules to a row, whose own place is self.
func (x *Index) compare(p *report, d digest, self int) {
	twin := x.flagLikeness(p, &d.profile, self)
	p.flagClashes(d.claims, func(c claim) (clash, bool) {
		w, _ := x.claims.find(c.key, func(w *witness) bool {
			return int(w.who) != self && c.clashesWith(w) && (c.rule != duplicateCriterion || !twin)
		})
		if w == nil {
			return clash{}, false
		}
		return clash{&x.rows[w.who], x.digests[w.who].claims[w.claim]}, true
	})
}

// checkOwnClaims compares each of a row's criteria with those before it.
func (v *review) checkOwnClaims() {
	if len(v.criteria) < 2 {
		return
	}
	claims := v.digest.claims
	v.own.reset(len(claims))
	for n, c := range claims {
		v.own.add(witness{c.key, c.value, c.criterion, int32(n)})
	}
	v.flagClashes(claims, func(c claim) (clash, bool) {
		w, _ := v.own.find(c.key, func(w *witness) bool { return w.who < c.criterion && c.clashesWith(w) })
		if w == nil {
			return clash{}, false
		}
		return clash{v.row, claims[w.claim]}, true
	})
}

func (c claim) clashesWith(w *witness) bool {
	return c.rule == duplicateCriterion || c.value != w.value
}

// clash is the claim that another one repeats or contradicts.
type clash struct {
	row *model.Requirement
	claim
}

// flagClashes reports the claims that clash, once for any words.
func (p *report) flagClashes(claims []claim, find func(claim) (clash, bool)) {
	var last claim
	for _, c := range claims {
		if c.start == last.start && c.end == last.end && c.criterion == last.criterion || !p.wants(c.rule) {
			continue
		}
		other, found := find(c)
		if !found {
			continue
		}
		last = c
		where := "Criterion " + strconv.Itoa(int(other.criterion)+1)
		if other.row != p.row {
			where += " of " + other.row.ID
		}
		if c.rule == duplicateCriterion {
			p.add(c.rule, c.span(), where+" already says this.", "Remove one of them, or change its example.")
			continue
		}
		expects := where + " has the same Given and When, but expects " + quote(other.span().Of(other.row.Wording)[other.start:other.end])
		if c.rule == conflictingOutcome {
			p.add(c.rule, c.span(), expects+". No code can pass both.", "Correct one outcome, or add to a Given the fact that tells the two cases apart.")
		} else {
			p.add(c.rule, c.span(), expects+".", "If both happen, say so in one criterion. If not, add to a Given what tells the cases apart.")
		}
	}
}
