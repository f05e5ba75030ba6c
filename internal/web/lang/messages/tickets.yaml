Upload: Upload
Upload records: Upload poster
Collection: Samling
A new name makes a new collection.: Et nyt navn opretter en ny samling.
File: Fil
BibTeX, RIS, Excel, CSV, MARC, MODS, EndNote, PubMed and more, also in zip, gzip or tar. Up to 2 GB.: BibTeX, RIS, Excel, CSV, MARC, MODS, EndNote, PubMed med flere, også i zip, gzip eller tar. Op til 2 GB.
The file is over 2 GB. Compress it, or split it.: Filen er over 2 GB. Komprimer den, eller del den op.
Or a web address: Eller en webadresse
With a plugin that fetches for itself, its search or address.: Med et plugin, der selv henter data, skrives søgningen eller adressen her.
Replace the collection: Erstat samlingen
Removes the records that the file does not hold. It can be undone.: Fjerner de poster, som filen ikke indeholder. Det kan fortrydes.
For a collection that has none.: Bruges kun, hvis samlingen ikke har nogen.
Format: Format
Recognise it from the content: Genkend det ud fra indholdet
"%s (plugin)": "%s (plugin)"
Character encoding: Tegnsæt
Choose one if letters come out wrong.: Vælg et, hvis bogstaverne bliver forkerte.
"%.60q is an unknown encoding. Give a name such as utf-8, windows-1251 or marc-8.": "%.60q er et ukendt tegnsæt. Angiv et navn som utf-8, windows-1251 eller marc-8."
Unicode: Unicode
Western European: Vesteuropæisk
Central European: Centraleuropæisk
Baltic: Baltisk
Cyrillic: Kyrillisk
Greek: Græsk
Turkish: Tyrkisk
Hebrew: Hebraisk
Arabic: Arabisk
Chinese: Kinesisk
Japanese: Japansk
Korean: Koreansk
MARC files: MARC-filer
"%s is not text. Download it from exportUrl.": "%s er ikke tekst. Hent filen fra exportUrl."
Import the records: Importer posterne
Preview: Forhåndsvis
Send one file at a time, or pack several with zip.: Send én fil ad gangen, eller pak flere med zip.
"The form cannot be read: %.200s.": "Formularen kan ikke læses: %.200s."
"%s must be true or false.": "%s skal være true eller false."
"%.60q is not a column's name, an equals sign and a key.": "%.60q er ikke et kolonnenavn, et lighedstegn og en nøgle."

Tickets: Sager
Ticket: Sag
No tickets: Ingen sager
Each import gets a ticket, which shows how it went.: Hver import får en sag, der viser, hvordan det gik.
State: Tilstand
Any state: Alle tilstande
Show: Vis
Created: Oprettet
"%d rejected": "%d afvist"
Waiting to download: Venter på at blive hentet
Downloading: Henter
Waiting to be read: Venter på at blive læst
Reading: Læser
Waiting to be stored: Venter på at blive gemt
Storing: Gemmer
Done: Færdig
Failed: Mislykket
Stopped: Stoppet
Undoing: Fortryder
Undone: Fortrudt
Preview only: Kun forhåndsvisning

Ticket for %s: Sag for %s
Progress: Fremdrift
Records read: Læste poster
Added: Tilføjet
Changed: Ændret
Unchanged: Uændret
Removed: Fjernet
Rejected: Afvist
Warning: Advarsel
Size: Størrelse
Started: Startet
Finished: Afsluttet
line %d: linje %d
record %d: post %d
"%d problems":
  en: ["%d problem", "%d problems"]
  da: ["%d problem", "%d problemer"]
What the plugin said: Det skrev pluginet
The first records: De første poster
All fields: Alle felter
Stop the import: Stop importen
Import these records: Importer disse poster
Open the collection: Åbn samlingen
Undo: Fortryd
Read the data again: Læs data igen
Preview again: Forhåndsvis igen
Try again: Prøv igen
Download the raw data: Hent rådata
Delete the ticket: Slet sagen
The ticket is deleted. Its records stay.: Sagen er slettet. Dens poster bliver.
The data is cut off. Its whole records were read, and the rest are missing.: Data er afbrudt. De hele poster er læst, og resten mangler.
What was stored before the import stopped is still there. Undo takes it back.: Det, der blev gemt, før importen stoppede, er der stadig. Fortryd ruller det tilbage.
Importing these records will remove the collection's others.: Hvis du importerer disse poster, fjernes samlingens øvrige.
"Records that the file lacks: %d. That is so many that the file may be cut off. Its records are stored, and nothing has been removed.": "Poster, som filen mangler: %d. Det er så mange, at filen kan være afbrudt. Dens poster er gemt, og intet er fjernet."
"%s must be a number of records.": "%s skal være et antal poster."
