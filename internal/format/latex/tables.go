package latex

import (
	"maps"
	"strings"
)

var ligatures = [][2]string{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}}

// accents gives each accent's combining mark.
var accents = map[string]rune{
	"`": '\u0300', "'": '\u0301', "^": '\u0302', "~": '\u0303', "=": '\u0304', "u": '\u0306', ".": '\u0307',
	`"`: '\u0308', "h": '\u0309', "r": '\u030a', "H": '\u030b', "v": '\u030c', "d": '\u0323', "c": '\u0327',
	"k": '\u0328', "b": '\u0331', "t": '\u0361', "textcommabelow": '\u0326', "cb": '\u0326',
	"grave": '\u0300', "acute": '\u0301', "hat": '\u0302', "tilde": '\u0303', "bar": '\u0304', "breve": '\u0306',
	"dot": '\u0307', "ddot": '\u0308', "check": '\u030c', "vec": '\u20d7',
}

// letters are the symbols that stand within words.
var letters = pairs(`
	aa å  AA Å  ae æ  AE Æ  oe œ  OE Œ  o ø  O Ø  l ł  L Ł  ss ß  SS SS  i ı  j ȷ
	dh ð  DH Ð  dj đ  DJ Đ  th þ  TH Þ  ng ŋ  NG Ŋ  cprime ʹ  cdprime ʺ  textquotesingle '  textquoteright ’
	textquotedblleft “  textquoteleft ‘  textendash –  textemdash —  textunderscore _
	cyra а  cyrb б  cyrv в  cyrg г  cyrd д  cyre е  cyryo ё  cyrzh ж  cyrz з  cyri и  cyrishrt й  cyrk к  cyrl л
	cyrm м  cyrn н  cyro о  cyrp п  cyrr р  cyrs с  cyrt т  cyru у  cyrf ф  cyrh х  cyrc ц  cyrch ч  cyrsh ш
	cyrshch щ  cyrhrdsn ъ  cyrery ы  cyrsftsn ь  cyrerev э  cyryu ю  cyrya я  cyrii і  cyryi ї  cyrie є`)

var greek = pairs(`
	alpha α  beta β  gamma γ  delta δ  epsilon ε  varepsilon ε  zeta ζ  eta η  theta θ  vartheta ϑ  iota ι
	kappa κ  lambda λ  mu μ  nu ν  xi ξ  omicron ο  pi π  varpi ϖ  rho ρ  varrho ϱ  sigma σ  varsigma ς  tau τ
	upsilon υ  phi φ  varphi φ  chi χ  psi ψ  omega ω
	Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π  Sigma Σ  Upsilon Υ  Phi Φ  Psi Ψ  Omega Ω`)

var signs = pairs(`
	& &  % %  $ $  # #  _ _  { {  } }  [ [  ] ]  lbrace {  rbrace }  textbraceleft {  textbraceright }
	textbackslash \  backslash \  textasciitilde ~  textasciicircum ^  textbar |  slash /  textslash /
	textless <  textgreater >  textquotedbl "  textquotedblright ”  quotedblbase „  glqq „  grqq “
	guillemotleft «  guillemotright »  guillemetleft «  guillemetright »  flqq «  frqq »
	textexclamdown ¡  textquestiondown ¿  dots …  ldots …  textellipsis …  cdots ⋯  hyphen -  texthyphen -
	S §  textsection §  P ¶  textparagraph ¶  dag †  dagger †  textdagger †  ddag ‡  textdaggerdbl ‡
	copyright ©  textcopyright ©  textregistered ®  circledR ®  texttrademark ™  textnumero №
	pounds £  textsterling £  euro €  texteuro €  textyen ¥  textcent ¢  textdollar $  textpercent %  textampersand &
	textdegree °  degree °  textcelsius ℃  textperthousand ‰  textbullet •  bullet •  textperiodcentered ·
	textpm ±  texttimes ×  textdiv ÷  textminus −  textonehalf ½  textonequarter ¼  textordfeminine ª  textordmasculine º
	pm ±  mp ∓  times ×  div ÷  cdot ·  ast *  star ⋆  circ ∘  oplus ⊕  otimes ⊗  odot ⊙  sun ☉  prime ′
	le ≤  leq ≤  leqslant ≤  ge ≥  geq ≥  geqslant ≥  ne ≠  neq ≠  ll ≪  gg ≫  lt <  gt >  lesssim ≲  gtrsim ≳
	sim ∼  simeq ≃  approx ≈  cong ≅  equiv ≡  propto ∝  perp ⊥  parallel ∥  mid |  vert |
	in ∈  notin ∉  subset ⊂  subseteq ⊆  supset ⊃  cup ∪  cap ∩  emptyset ∅  setminus ∖
	forall ∀  exists ∃  neg ¬  wedge ∧  land ∧  vee ∨  lor ∨  infty ∞  partial ∂  nabla ∇  sum ∑  prod ∏  int ∫
	ell ℓ  hbar ℏ  aleph ℵ  angle ∠  langle ⟨  rangle ⟩  sharp ♯  flat ♭  square □
	to →  rightarrow →  textrightarrow →  leftarrow ←  leftrightarrow ↔  Rightarrow ⇒  Leftrightarrow ⇔  mapsto ↦
	log log  ln ln  exp exp  sin sin  cos cos  tan tan  min min  max max  lim lim  det det  mod mod
	TeX TeX  LaTeX LaTeX  LaTeXe LaTeX2ε  BibTeX BibTeX  XeTeX XeTeX  LuaTeX LuaTeX  ConTeXt ConTeXt  METAFONT METAFONT
	bibrangedash –  bibdatedash –  addcomma ,  adddot .  addperiod .  addcolon :  addsemicolon ;`)

// formatting commands print nothing. Their argument, if any, is printed as text.
const formatting = `- / ! @ relax protect nobreak unskip xspace allowbreak ignorespaces displaystyle left right
	em it bf rm sf tt sc sl cal itshape bfseries scshape upshape slshape rmfamily sffamily ttfamily normalfont
	tiny scriptsize footnotesize small normalsize large Large LARGE huge cyr cyrchar boldmath
	emph textit textbf textrm textsf texttt textsc textsl textup textmd textnormal text mbox hbox underline
	mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak mathscr boldsymbol bm operatorname
	mkbibemph mkbibitalic mkbibbold mkbibacro autocap nocase NoCaseChange MakeUppercase MakeLowercase uppercase lowercase`

const spaces = `, ; : \ space addspace quad qquad enspace thinspace nobreakspace newline linebreak par newblock`

// journals are the abbreviations that NASA's ADS exports without defining.
var journals = map[string]string{
	"aj": "Astronomical Journal", "apj": "Astrophysical Journal", "apjl": "Astrophysical Journal Letters",
	"apjs": "Astrophysical Journal Supplement Series", "aap": "Astronomy and Astrophysics",
	"aaps": "Astronomy and Astrophysics Supplement Series", "aapr": "Astronomy and Astrophysics Review",
	"araa": "Annual Review of Astronomy and Astrophysics", "apss": "Astrophysics and Space Science",
	"mnras": "Monthly Notices of the Royal Astronomical Society", "nat": "Nature", "icarus": "Icarus",
	"pasp": "Publications of the Astronomical Society of the Pacific", "solphys": "Solar Physics",
	"pasj": "Publications of the Astronomical Society of Japan", "ssr": "Space Science Reviews",
	"pra": "Physical Review A", "prb": "Physical Review B", "prc": "Physical Review C", "prd": "Physical Review D",
	"pre": "Physical Review E", "prl": "Physical Review Letters", "physrep": "Physics Reports",
	"jcap": "Journal of Cosmology and Astroparticle Physics", "jgr": "Journal of Geophysical Research",
	"grl": "Geophysical Research Letters",
}

// symbols holds every command that prints a fixed text.
var symbols = func() map[string]string {
	all := map[string]string{" ": " "}
	for name, letter := range maps.Clone(letters) {
		if strings.HasPrefix(name, "cyr") {
			letters[strings.ToUpper(name)] = strings.ToUpper(letter)
		}
	}
	for name, letter := range greek {
		all["text"+name], all["up"+name] = letter, letter
	}
	for _, table := range []map[string]string{letters, greek, signs, journals} {
		maps.Copy(all, table)
	}
	for name := range strings.FieldsSeq(formatting) {
		all[name] = ""
	}
	for name := range strings.FieldsSeq(spaces) {
		all[name] = " "
	}
	return all
}()

var (
	superscripts = forms("0123456789+-−=()ni∘′*®™", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ°′*®™")
	subscripts   = forms("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
)

func pairs(list string) map[string]string {
	table := make(map[string]string)
	for words := strings.Fields(list); len(words) > 0; words = words[2:] {
		table[words[0]] = words[1]
	}
	return table
}

func forms(plain, shifted string) map[rune]rune {
	table, to := make(map[rune]rune), []rune(shifted)
	for i, r := range []rune(plain) {
		table[r] = to[i]
	}
	return table
}
