Article: Artikel
News or a feature, with a date and an author.: En nyhed eller et tema, med dato og forfatter.
Page: Side
Standing information, such as opening hours.: Faste oplysninger, for eksempel åbningstider.
Event: Arrangement
Something that happens at a set time.: Noget, der sker på et bestemt tidspunkt.
Go article: Go-artikel
An article for children. It needs a teaser picture.: En artikel for børn. Den skal have et teaserbillede.
Go category: Go-kategori
A section of the children's site.: En sektion af børnesitet.
Go page: Go-side
A page for children, made of paragraphs alone.: En side for børn, kun bygget af afsnit.

Text: Tekst
Running text, with headings, lists, tables and links.: Brødtekst med overskrifter, lister, tabeller og links.
Pictures: Billeder
One picture, or several in a row.: Ét billede eller flere på række.
Fold-out: Foldeud
A heading that folds out its text.: En overskrift, der folder sin tekst ud.
Hero: Hero
A large picture and a heading, to open a page.: Et stort billede og en overskrift til at åbne en side.
Banner: Banner
A wide link with a picture.: Et bredt link med et billede.
Links: Links
A list of prominent links.: En liste med fremhævede links.
Simple links: Enkle links
A plain list of links.: En enkel liste med links.
Files: Filer
Documents to download.: Dokumenter til download.
Film: Film
A film on another service.: En film på en anden tjeneste.
Cards: Kort
Chosen pages, as cards.: Udvalgte sider som kort.
Menu: Menu
Chosen pages, as a list of links.: Udvalgte sider som en liste med links.
Spotlight: Spotlys
A few pages, set apart.: Nogle få fremhævede sider.
Recommendation: Anbefaling
Praise for one work.: Ros til ét værk.
Chosen works: Udvalgte værker
Works from the catalogue, picked one by one.: Værker fra kataloget, valgt ét ad gangen.
Works from a search: Værker fra en søgning
The works that a catalogue search finds.: De værker, en søgning i kataloget finder.
Works from a link: Værker fra et link
The works behind the address of a search.: Værkerne bag adressen på en søgning.
Go text: Go-tekst
Go pictures: Go-billeder
Go link box: Go-linkboks
A coloured box around a button.: En farvet boks om en knap.
Go button: Go-knap
A link that looks like a button.: Et link, der ligner en knap.
Go chosen works: Go, udvalgte værker
Go works from a search: Go, værker fra en søgning
Go film: Go-film
A film under a heading.: En film under en overskrift.
Go film with chosen works: Go-film med udvalgte værker
A film beside works picked one by one.: En film ved siden af udvalgte værker.
Go film with a search: Go-film med en søgning
A film beside the works that a search finds.: En film ved siden af de værker, en søgning finder.
Unknown paragraph: Ukendt afsnit

Title: Titel
Type: Type
Presentation: Præsentation
Paragraphs: Afsnit
Date and language: Dato og sprog
Publication date: Udgivelsesdato
Subtitle: Undertitel
Teaser text: Teasertekst
Shown in lists.: Vises i lister.
Teaser picture: Teaserbillede
Author: Forfatter
Show the author: Vis forfatteren
First published at: Først udgivet på
If the text has its home elsewhere, search engines are sent to this address.: Hører teksten hjemme et andet sted, sendes søgemaskiner til denne adresse.
Heading: Overskrift
Shown on the page instead of the title.: Vises på siden i stedet for titlen.
Show the heading and the subtitle: Vis overskrift og undertitel
Starts: Begynder
Ends: Slutter
All day: Hele dagen
Place: Sted
Top picture: Topbillede
Menu title: Menutitel
Menu picture: Menubillede
Menu sound: Menulyd
Colour: Farve
Kind of content: Indholdstype
Date: Dato
Picture: Billede
Link: Link
Description: Beskrivelse
File: Fil
Link to more: Link til mere
Show their subtitles: Vis deres undertitler
Work: Værk
Works: Værker
Works (older list): Værker (ældre liste)
Cover on the right: Omslag til højre
Address of the search: Søgningens adresse
Number of works: Antal værker
Open in a new tab: Åbn i en ny fane
Label for screen readers: Etiket til skærmlæsere
Search: Søg
Material type: Materialetype
Address: Adresse
Link text: Linktekst
Alt text: Alt-tekst
What the picture shows, for those who cannot see it.: Hvad billedet viser, for dem, der ikke kan se det.
Credit: Kreditering
Caption: Billedtekst
File name: Filnavn
On YouTube, Vimeo or VideoTool, say.: For eksempel på YouTube, Vimeo eller VideoTool.
Not set: Ikke angivet
Yellow: Gul
Red: Rød
Blue: Blå
Green: Grøn
Danish: Dansk
English: Engelsk
"Yes": Ja
"No": Nej

Add a paragraph: Tilføj et afsnit
Types that Drupal sites do not take on this type of page: Typer, som Drupal-websteder ikke tager imod på denne sidetype
Add a file: Tilføj en fil
Add a work: Tilføj et værk
Add a link: Tilføj et link
Add a picture: Tilføj et billede
Add a page: Tilføj en side
Move up: Flyt op
Move down: Flyt ned
Remove: Fjern
Put back: Fortryd
Clear: Ryd
Choose a page: Vælg en side
Link to a page: Link til en side
Choose a picture: Vælg et billede
Upload a file: Upload en fil

“%s” must be filled in.: “%s” skal udfyldes.
“%s” must be a whole number.: “%s” skal være et helt tal.
“%s” is not a date and a time in a known time zone.: “%s” er ikke en dato og et klokkeslæt i en kendt tidszone.
"Number %d, %s: %s": "Nummer %d, %s: %s"

There is no difference in what they say.: Der er ingen forskel på deres indhold.
Removed: Fjernet
Added: Tilføjet
Genres: Genrer
Genre: Genre
Add a genre: Tilføj en genre
People: Medvirkende
Person: Person
Add a person: Tilføj en person
Character: Figur
Whom an actor plays.: Den, som en skuespiller spiller.
Director: Instruktør
Cast: Skuespil
Writer: Manuskript
Adaptation: Bearbejdelse
Producer: Producer
Composer: Komponist
Editing by: Redigering
Presenter: Vært
Commentator: Kommentator
Guest: Gæst
"For a work that is not here: an ISBN, or such as work-of:870970-basis:51919165.": "For et værk, der ikke findes her: et ISBN eller fx work-of:870970-basis:51919165."
Number in the catalogue: Nummer i kataloget
"As in this site's search box, such as author:austen, or in the catalogue's query language, CQL.": "Som i søgefeltet her, fx author:austen, eller i katalogets søgesprog, CQL."
A page that is not on this server: En side, som ikke er på denne server
A pasted picture could not be stored. Remove it, and add it with the picture button.: Et indsat billede kunne ikke gemmes. Fjern det, og tilføj det med billedknappen.
“%.80s” is not a web address. Write it as www.example.org, or link to a page.: “%.80s” er ikke en webadresse. Skriv den som www.example.org, eller link til en side.
Lists are ordered by this date. Left empty, it is the time of publishing.: Lister sorteres efter denne dato. Står den tom, bruges tidspunktet for udgivelsen.
A file of %s: En fil på %s
