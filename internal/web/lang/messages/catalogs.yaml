Catalogues: Kataloger
There are no catalogues: Der er ingen kataloger
A catalogue is harvested from a library system and published to indexes. Add one to the configuration file, and start the server again.: Et katalog høstes fra et bibliotekssystem og udgives til indekser. Føj et til konfigurationsfilen, og start serveren igen.
Primo ids: Primo-id'er
Harvest: Høst
Sorting: Sortering
Argot and storing: Argot og lagring
Publishing: Udgivelse
Ids: Id'er
Replies: Svar
Records received: Modtagne poster
New or changed: Nye eller ændrede
Listed to reconcile: Listet til afstemning
Flagged: Markeret
Calls: Kald
Looked up: Slået op
No answer: Intet svar
Sent: Sendt
Not sorted yet: Endnu ikke sorteret
Physical: Fysisk
Electronic: Elektronisk
E-collection: E-samling
Kept unsorted: Beholdt usorteret
Deleted at the source: Slettet i kilden
Suppressed: Skjult
No inventory: Ingen beholdning
No longer listed: Ikke længere på listen
Same id as another: Samme id som en anden
Unreadable: Ulæselig
Held: Tilbageholdt
Never sent: Aldrig sendt
Accepted: Godtaget
Deletion sent: Sletning sendt
Dry run: Prøvekørsel
Harvest everything again: Høst alt igen
Reconciled: Afstemt
Calls for availability today: Kald om tilgængelighed i dag
"%d of %d": "%d af %d"
"%.1f s": "%.1f s"
See which: Se hvilke
Confirm the deletions: Bekræft sletningerne
To be deleted: Skal slettes
The last run: Seneste kørsel
Its ticket and log: Dens sag og log
Nothing to do: Intet at gøre
Records changed by the last runs: Poster ændret af de seneste kørsler
"%s: %s. Added: %d, changed: %d, removed: %d.": "%s: %s. Tilføjet: %d, ændret: %d, fjernet: %d."
The tallest bar is %d. The line under each shows how the run ended.: Den højeste søjle er %d. Stregen under hver viser, hvordan kørslen endte.
Targets: Modtagere
Last batch: Seneste portion
Send the rejected again: Send de afviste igen
Send everything again: Send alt igen
The records will be sent again.: Posterne bliver sendt igen.
All that the source has sent: Alt, hvad kilden har sendt
Records that are kept but flagged: Poster, der er beholdt, men markeret
This is what a run would do now, with the availability that is known. Nothing was changed.: Dette ville en kørsel gøre nu, med den kendte tilgængelighed. Intet er ændret.
Why is this record not in the catalogue?: Hvorfor er denne post ikke i kataloget?
Trace it: Spor den
Harvested: Høstet
Changed at the source: Ændret i kilden
Sorted as: Sorteret som
In the collection as: I samlingen som
Its Argot: Dens Argot
As it was harvested: Som den blev høstet
"%d catalogues are held or failing":
  en: ["%d catalogue is held or failing", "%d catalogues are held or failing"]
  da: ["%d katalog er tilbageholdt eller fejler", "%d kataloger er tilbageholdt eller fejler"]
"%d catalogue records were rejected by a target":
  en: ["%d catalogue record was rejected by a target", "%d catalogue records were rejected by a target"]
  da: ["%d katalogpost blev afvist af en modtager", "%d katalogposter blev afvist af en modtager"]
"%d catalogues get no new availability":
  en: ["%d catalogue gets no new availability", "%d catalogues get no new availability"]
  da: ["%d katalog får ingen ny udlånsstatus", "%d kataloger får ingen ny udlånsstatus"]
