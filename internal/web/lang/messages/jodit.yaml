Insert format block: Typografi
Normal: Brødtekst
Heading 2: Overskrift 2
Heading 3: Overskrift 3
Quote: Citat
Bold: Fed
Italic: Kursiv
Underline: Understreget
Insert Unordered List: Punktliste
Insert Ordered List: Nummereret liste
Clear Formatting: Fjern formatering
Redo: Annullér fortryd
Insert link: Indsæt link
URL: Adresse
Open in new tab: Åbn i en ny fane
Insert: Indsæt
Update: Opdatér
Unlink: Fjern linket
Open link: Åbn linket
Edit link: Redigér linket
Insert table: Indsæt tabel
Add column: Tilføj kolonne
Insert column before: Indsæt kolonne før
Insert column after: Indsæt kolonne efter
Add row: Tilføj række
Insert row above: Indsæt række over
Insert row below: Indsæt række under
Split: Opdel
Split vertical: Opdel lodret
Split horizontal: Opdel vandret
Delete table: Slet tabellen
Delete row: Slet rækken
Delete column: Slet kolonnen
Empty cell: Tøm cellen
