My list: Min liste
On my list: På min liste
Show the list: Vis listen
Empty the list: Tøm listen
Take them all off: Fjern dem alle
The records that you tick are kept in this browser for half a year.: De poster, du markerer, gemmes i denne browser i et halvt år.
A list can hold %d records.: En liste kan rumme %d poster.
List of references: Litteraturliste
Copy: Kopiér
Copied: Kopieret
Cite: Citér
Style: Format
Only the first %d are listed. Narrow the search for the rest.: Kun de første %d vises. Indsnævr søgningen for at se resten.
Show it on another site: Vis den på et andet websted
This shows the public records by year, and keeps up with the catalogue.: Dette viser de offentlige poster efter år og følger med kataloget.
Undated: Uden årstal
All fields: Alle felter
By: Af
Edited by: Redigeret af
Translated by: Oversat af
