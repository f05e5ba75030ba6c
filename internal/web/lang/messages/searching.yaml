Search the hub: Søg på hubben
Search the collection: Søg i samlingen
Subject: Emne
Availability: Tilgængelighed
Location: Placering
Call number: Opstilling
Best match: Bedste match
Newest year: Nyeste år
Oldest year: Ældste år
Last added: Senest tilføjet
Available: Hjemme
Not available: Ikke hjemme
Online: Online
Narrow the search: Afgræns søgningen
Show more: Vis flere
From year: Fra år
To year: Til år
Words, a title, an author or an ISBN: Ord, en titel, en forfatter eller et ISBN
Kinds of results: Slags resultater
Articles and events: Artikler og arrangementer
The search is catching up with the latest changes, so something may be missing.: Søgningen er ved at indhente de seneste ændringer, så noget kan mangle.
"%d–%d of %d": "%d–%d af %d"
Sort by: Sortér efter
Previous page: Forrige side
No records were found: Ingen poster blev fundet
Did you mean %s?: Mente du %s?
Search without the filters: Søg uden afgrænsningerne
Search for %s: Søg efter %s
Check the spelling, or try fewer words.: Tjek stavningen, eller prøv med færre ord.
These words, in this order: Disse ord i denne rækkefølge
Words that begin like this: Ord, der begynder sådan
Without the word after the minus: Uden ordet efter minusset
Either word: Et af ordene
In one field: I ét felt
From these years: Fra disse år
An ISBN, ISSN, DOI or call number: Et ISBN, ISSN, DOI eller en opstilling
Ways to search: Sådan kan du søge
No articles or events were found: Ingen artikler eller arrangementer blev fundet
"%d results":
  en: ["%d result", "%d results"]
  da: ["%d resultat", "%d resultater"]
Journal article: Tidsskriftsartikel
Book: Bog
Chapter: Kapitel
Part of a book: Del af en bog
Conference paper: Konferencebidrag
Proceedings: Konferencerapport
Thesis: Afhandling
Master's thesis: Speciale
Technical report: Teknisk rapport
Manuscript: Manuskript
Web page: Webside
Data set: Datasæt
Software: Software
Patent: Patent
Booklet: Hæfte
Handbook: Håndbog
Periodical: Tidsskrift
Miscellaneous: Diverse
Details: Detaljer
Status: Status
Holdings: Beholdning
With the same DOI, ISBN or OCLC number: Med samme DOI, ISBN eller OCLC-nummer
Duplicates: Dubletter
Find more: Find mere
The ticket that brought it: Sagen, der bragte den
Choose the record to keep.: Vælg den post, der skal beholdes.
The records are merged.: Posterne er flettet.
No duplicates: Ingen dubletter
Records are compared by DOI, ISBN and OCLC number, and by title, author and year.: Poster sammenlignes på DOI, ISBN og OCLC-nummer samt på titel, forfatter og år.
"%d works have several records.":
  en: ["%d work has several records.", "%d works have several records."]
  da: ["%d værk har flere poster.", "%d værker har flere poster."]
The record that you keep takes what it lacks from those that are ticked, and they are deleted.: Den post, du beholder, får det, den mangler, fra de afkrydsede, og de slettes.
Keep this one: Behold denne
Include in the merge: Tag med i fletningen
"%d more follow once these are merged.":
  en: ["%d more follows once these are merged.", "%d more follow once these are merged."]
  da: ["%d mere følger, når disse er flettet.", "%d flere følger, når disse er flettet."]
Merge the records: Flet posterne
Items held: Eksemplarer
Table of contents: Indholdsfortegnelse
"Line %d is too long: it can have %d synonyms and %d characters.": "Linje %d er for lang: den kan have %d synonymer og %d tegn."
In line %d, %.40q must have from 1 to %d words.: I linje %d skal %.40q have fra 1 til %d ord.
There are %d lines; the limit is %d.: Der er %d linjer; grænsen er %d.
Someone else has changed the synonyms meanwhile.: En anden har ændret synonymerne i mellemtiden.
Line %d must have two or more synonyms, with commas between them.: Linje %d skal have to eller flere synonymer med komma imellem.
Synonyms: Synonymer
Words that a search takes for one another: Ord, som en søgning regner for det samme
"One set on each line, with commas between its words or phrases, as in: heart attack, myocardial infarction": "Ét sæt på hver linje med komma mellem ordene eller udtrykkene, fx: blodprop i hjertet, hjerteinfarkt"
The list that is saved now: Den liste, der er gemt nu
Copy what you want to keep into your list. Saving replaces this one.: Kopiér det, du vil beholde, over i din liste. Når du gemmer, erstattes denne.
The synonyms are saved.: Synonymerne er gemt.
"Show %d results":
  en: ["Show %d result", "Show %d results"]
  da: ["Vis %d resultat", "Vis %d resultater"]
Close matches: Lignende resultater
These lack some of your words, or spell them otherwise.: De mangler nogle af dine ord eller staver dem anderledes.
Nothing was found with that spelling. Showing results for: Intet blev fundet med den stavning. Viser resultater for
The search is too long, so “%s” was not read as it stands.: Søgningen er for lang, så “%s” blev ikke læst, som det står.
“%s” closes no bracket, and was ignored.: “%s” lukker ingen parentes og blev ignoreret.
“%s” has no special meaning here, and was read as plain text.: “%s” har ingen særlig betydning her og blev læst som almindelig tekst.
“%s” was read as plain text, since the search looks like a pasted passage.: “%s” blev læst som almindelig tekst, da søgningen ligner et indsat afsnit.
Follow this search in a feed reader: Følg søgningen i en feedlæser
Newest first: Nyeste først
Coming events: Kommende arrangementer
See all %d: Se alle %d
Editions: Udgaver
Of one work: Af ét værk
All editions: Alle udgaver
"%d other editions":
  en: ["%d other edition", "%d other editions"]
  da: ["%d anden udgave", "%d andre udgaver"]
"%d records, with the editions of each work gathered": "%d poster, hvor udgaverne af hvert værk er samlet"
Search %s: Søg i %s
or: eller
Advanced search: Avanceret søgning
All these words: Alle disse ord
This exact phrase: Præcis denne sætning
Any of these words: Et af disse ord
None of these words: Ingen af disse ord
Or an ISBN, ISSN, DOI or call number: Eller et ISBN, ISSN, DOI eller en opstilling
Changed the synonyms: Ændrede synonymerne
