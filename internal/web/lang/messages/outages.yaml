A process froze while it was writing, and was cut off. shelfwire doctor says where: En proces frøs, mens den skrev, og blev afbrudt. shelfwire doctor viser hvor
A process lacks importers, plugins or files that the others have. shelfwire doctor names it: En proces mangler importører, plugins eller filer, som de andre har. shelfwire doctor viser hvilken
Try again in a moment: Prøv igen om et øjeblik
The server is busy. Try again in a moment.: Serveren har travlt. Prøv igen om et øjeblik.
There have been more than %d requests a second. Wait a moment and try again.: Der har været mere end %d forespørgsler i sekundet. Vent et øjeblik, og prøv igen.
The storage for files does not answer just now. Try again in a moment.: Fillageret svarer ikke lige nu. Prøv igen om et øjeblik.
The storage for files now belongs to another database, so nothing is stored or removed there.: Fillageret tilhører nu en anden database, så intet bliver gemt eller fjernet der.
The name or the password is wrong, as many from this address have been. They are now checked a second apart.: Navnet eller adgangskoden er forkert, ligesom mange andre fra denne adresse. De bliver nu kontrolleret med et sekunds mellemrum.
This database has been copied or moved, so it removes no files from the storage. If the original is gone, run shelfwire storage take-over.: Denne database er kopieret eller flyttet, så den fjerner ingen filer fra fillageret. Hvis originalen er væk, så kør shelfwire storage take-over.
