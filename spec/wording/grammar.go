package wording

// class is a set of the things that a word can be.
type class uint64

const (
	mark    class = 1 << iota // punctuation
	number                    // in digits
	quoted                    // quoted text, code or a list
	name                      // a code, a date or an identifier
	numeral                   // a number in words, or true, false or null
	ownTerm                   // a term that the project allows

	determiner
	definite
	pronoun
	preposition
	conjunction
	subordinator
	copula
	auxiliary
	negation
	degree
	filler // an adverb that only links or stresses

	verb
	alsoNoun   // a verb that is also a noun
	mostlyVerb // but seldom the first of two nouns
	base       // "add"
	inflected  // "adds"
	participle
	adverb
	gesture // a move that is only ever part of an action
	seeking
	finishing // an action that often only completes another

	measure // an abstract noun for how much, how long or how many
	united  // a measure that means nothing without its unit
	generic // a subject that names nothing in particular
	unhappy // a word of failure or of an edge

	upside   // one of a pair of opposites
	downside // the other

	gherkin  // a keyword, which says nothing about the language around it
	foreign  // a common word of another language, or any in another script
	accented // Latin letters that English seldom uses
	shared   // English, but as common in another language

	value    = number | quoted | name | numeral
	function = determiner | pronoun | preposition | conjunction | subordinator | copula | auxiliary | negation | degree | filler
)

// wordClasses is the grammar that the rules need. It is general English: no
// list here or in terms.go names a thing from any one business.
var wordClasses = [...]struct {
	class class
	words string
}{
	{determiner, `a an any each every all some another both either no other such`},
	{determiner | definite, `the this that these those my our your his her its their`},
	{pronoun, `i we you he she it they me us him them i'm i'd i've we're we'd it's they're there everything everyone
		anyone anything someone something nothing nobody myself itself themselves this these those`},
	{preposition, `about above across after against along among around as at before behind below between beyond by despite
		down during for from in inside into like of off on onto out outside over per since than through to toward towards
		under until up upon via with within without`},
	{conjunction, `and or but nor so & plus`},
	{subordinator, `that which who whom whose what when whenever where why how whether if unless while because although though once`},
	{copula, `is are was were be been being am isn't aren't wasn't weren't it's become becomes remain remains stay stays seem seems feel feels`},
	{auxiliary, `shall must will would should can could may might cannot do does did has have had`},
	{negation, `not no never cannot nothing nobody neither nor without isn't aren't wasn't weren't`},
	{degree, `very too quite rather fairly pretty really extremely highly relatively reasonably sufficiently more most less least`},
	{filler, `also then just only still now again even already always yet enough`},
	{numeral, `zero one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty hundred
		thousand million twice true false null`},

	{verb, `accept achieve activate adapt add adjust administer allocate allow amend analyse analyze annotate append apply
		appoint approve arrange ask assemble assess assign associate attach attend authenticate authorise authorize avoid
		become begin borrow bring buy calculate cancel categorise categorize choose classify collaborate collect combine
		communicate compare compile compose compute conduct configure confirm connect consult contribute convert
		create customise customize deactivate deal decide decline decrypt define delete deliver deny deploy describe detect
		determine develop disable disconnect dismiss distribute earn edit enable encourage encrypt enforce enrol enroll ensure
		erase establish evaluate examine exclude execute expand expire explain explore extend fail fetch fix follow generate get
		give hear hide identify ignore improve include indicate inform insert inspect install integrate invite join keep know
		learn leave lend let listen locate lose maintain make manage migrate modify need notify obtain organise organize pay perform
		prepare preserve prevent prioritise prioritize produce promote protect provide publish put read reassign receive
		recognise recognize recommend recover redeem reduce refuse register reject remind remove rename render renew reopen
		reorder replace reply reschedule reserve resolve respond restore restrict resume retain retrieve reuse revert revise revoke save see
		sell send specify subscribe subtract succeed suggest summarise summarize suspend sync synchronise synchronize take tell terminate
		translate understand undo uninstall unlock unsubscribe validate verify visualise visualize want withdraw write`},
	{verb | alsoNoun | mostlyVerb, `aggregate capture clear close copy display download draw export filter forward grant handle import increase
		launch merge monitor move pause post preview print raise rank redirect refresh reset restart review scan share
		show sort split stop store throw track turn update upgrade upload view watch`},
	{verb | alsoNoun, `access alert answer archive audit back block book bookmark build call change charge check comment contact
		control correct cost count deposit design drop email equal estimate flag group help hold issue label limit
		link list load lock mark match measure message offer order pass pin place plan play process purchase query
		rate record refund release report request return schedule score set ship support switch tag test transfer
		trigger use vote work`},
	{verb | gesture, `enter go navigate select try wait choose provide specify supply read see follow`},
	{verb | finishing, `submit save confirm pay apply accept finish proceed continue retry`},
	{verb | finishing | alsoNoun, `request complete`},
	{verb | gesture | alsoNoun, `click drag fill hit hover log open pick press reload run scroll sign start swipe tap tick type visit view`},
	{verb | seeking, `browse discover find`},
	{verb | seeking | alsoNoun, `look search`},
	{participle, `shown sent made given taken kept left paid built done seen set put read written hidden chosen found lost sold told
		thrown held run known used`},

	{measure, `amount amounts number numbers quantity quantities volume volumes size sizes time times period periods while
		distance distances value values level levels degree rate rates range ranges load loads cost costs quality
		performance accuracy precision reliability availability capacity effort standard standards risk impact influence
		probability percentage proportion extent threshold margin response responses term notice stage stages`},
	{measure | united, `timeout delay delays duration latency interval intervals weight temperature speed speeds frequency`},
	{generic, `it this that they everything all things thing system app application software program feature functionality
		product service code page screen`},
	{unhappy, `empty blank invalid negative error errors missing null nil none nan undefined exception exceptions zero false
		fail fails failed failure reject rejects rejected refuse refuses refused deny denies denied decline declines declined
		forbidden unauthorised unauthorized unauthenticated unknown unavailable unsupported malformed corrupt corrupted wrong
		incorrect illegal insufficient duplicate duplicates expired expires locked blocked exceed exceeds exceeded exceeding
		throws thrown raises raised warning warned timeout offline unchanged ignored already too maximum minimum limit
		unreachable nonexistent non-existent overdue unable`},

	{gherkin, `given when then and`},
	{shared, `a an in on no so as at me am do was will has had her all also for to is of i we be by my per via plus but or
		pay post set test type see take`},
	{foreign, `le la les un une des du de et est sont je il elle nous vous que qui pour dans avec sur pas au aux ce mon ma afin veux
		el los las una unos y es son del con por para como quiero se su lo cuando entonces
		o os um uma não com da dos na em eu quero quando então
		di che è gli della voglio sono nel
		der das den dem ein eine einen einem einer und ist sind ich nicht mit für von zu wird werden als möchte damit dass wenn dann auf im
		het een en ik niet met voor wil zodat wordt zijn
		och att är jag som och på med ett og er jeg ikke til skal vil
		się nie jest jako że aby chcę na z w
		bir ve için ile olarak
		yang dan saya untuk dengan sebagai ingin agar adalah
		ja että kun jotta haluan az egy hogy`},
}

// opposites are pairs of outcomes that cannot both hold of one subject.
var opposites = [...][2][]string{
	{
		{"accepted", "accepts", "approved", "allowed", "allows", "granted", "permitted", "confirmed", "succeeds", "succeed", "successful", "passes"},
		{"rejected", "rejects", "refused", "refuses", "declined", "denied", "denies", "forbidden", "blocked", "cancelled", "canceled", "fails", "fail", "unsuccessful"},
	},
	{{"shown", "displayed", "visible"}, {"hidden", "invisible"}},
	{{"kept", "saved", "retained", "created", "added"}, {"deleted", "removed", "discarded"}},
	{{"increases", "increased", "rises"}, {"decreases", "decreased", "falls", "reduced"}},
	{{"open", "opens"}, {"closed", "closes"}},
	{{"enabled"}, {"disabled"}},
	{{"present"}, {"absent", "missing"}},
	{{"full"}, {"empty"}},
	{{"locked"}, {"unlocked"}},
	{{"valid"}, {"invalid"}},
	{{"active"}, {"inactive"}},
	{{"complete"}, {"incomplete"}},
	{{"eligible"}, {"ineligible"}},
	{{"available"}, {"unavailable"}},
	{{"changed", "updated"}, {"unchanged"}},
	{{"on"}, {"off"}},
	{{"in"}, {"out"}},
}
