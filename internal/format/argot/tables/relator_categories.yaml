# Argot's category for the usual MARC and RDA relator terms. Model-written from the groups in
# RDA's appendix I. Any other term is "uncategorized".

director: director
film director: director
radio director: director
stage director: director
television director: director

architect: creator
artist: creator
author: creator
calligrapher: creator
cartographer: creator
choreographer: creator
compiler: creator
composer: creator
creator: creator
degree candidate: creator
designer: creator
dissertant: creator
enacting jurisdiction: creator
filmmaker: creator
interviewee: creator
interviewer: creator
inventor: creator
joint author: creator
landscape architect: creator
librettist: creator
lyricist: creator
photographer: creator
praeses: creator
programmer: creator
respondent: creator
screenwriter: creator
sculptor: creator

compiling editor: editor
ed: editor
editor: editor
editor of compilation: editor
series editor: editor

abridger: contributor
actor: contributor
adapter: contributor
animator: contributor
annotator: contributor
arranger: contributor
arranger of music: contributor
art director: contributor
artistic director: contributor
author in quotations or text abstracts: contributor
author of afterword, colophon, etc: contributor
author of dialog: contributor
author of introduction: contributor
author of introduction, etc: contributor
cinematographer: contributor
colorist: contributor
commentator: contributor
commentator for written text: contributor
conductor: contributor
consultant: contributor
contributor: contributor
costume designer: contributor
court reporter: contributor
dancer: contributor
draftsman: contributor
editor of moving image work: contributor
film editor: contributor
film producer: contributor
host: contributor
illuminator: contributor
illustrator: contributor
instrumentalist: contributor
lighting designer: contributor
minute taker: contributor
moderator: contributor
musical director: contributor
musician: contributor
narrator: contributor
on-screen presenter: contributor
onscreen presenter: contributor
panelist: contributor
performer: contributor
presenter: contributor
producer: contributor
production designer: contributor
puppeteer: contributor
radio producer: contributor
recording engineer: contributor
recordist: contributor
reporter: contributor
researcher: contributor
scenarist: contributor
set designer: contributor
singer: contributor
sound designer: contributor
speaker: contributor
storyteller: contributor
surveyor: contributor
teacher: contributor
television producer: contributor
transcriber: contributor
translator: contributor
videographer: contributor
voice actor: contributor
writer of accompanying material: contributor
writer of added commentary: contributor
writer of added lyrics: contributor
writer of added text: contributor
writer of afterword: contributor
writer of foreword: contributor
writer of introduction: contributor
writer of preface: contributor
writer of supplementary textual content: contributor

current owner: owner
depositor: owner
donor: owner
former owner: owner
owner: owner
seller: owner

addressee: other
appellant: other
appellee: other
autographer: other
binder: other
collection registrar: other
collector: other
court governed: other
curator: other
dedicatee: other
dedicator: other
defendant: other
degree granting institution: other
degree supervisor: other
funder: other
honoree: other
honouree: other
host institution: other
inscriber: other
issuing body: other
judge: other
jurisdiction governed: other
medium: other
organizer: other
patron: other
plaintiff: other
production company: other
restorationist: other
sponsor: other
sponsoring body: other
thesis advisor: other

broadcaster: publisher
publisher: publisher
publishing director: publisher

book designer: manufacturer
braille embosser: manufacturer
caster: manufacturer
collotyper: manufacturer
engraver: manufacturer
etcher: manufacturer
lithographer: manufacturer
manufacturer: manufacturer
papermaker: manufacturer
platemaker: manufacturer
printer: manufacturer
printmaker: manufacturer
typographer: manufacturer
wood engraver: manufacturer
woodcutter: manufacturer

bookseller: distributor
distributor: distributor
film distributor: distributor
