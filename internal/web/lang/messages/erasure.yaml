The number of collections: Antallet af samlinger
Only what is deleted can be purged. Delete it first.: Kun det, der er slettet, kan udviskes. Slet det først.
It has changed since you looked at it. Look again before you purge it.: Det er ændret, siden du så på det. Se det igen, før du udvisker det.
There is no page or record with the id %s.: Der er ingen side eller post med id'et %s.
Only a user who is deleted can be made anonymous, and only once.: Kun en slettet bruger kan anonymiseres, og kun én gang.
It is purged.: Det er udvisket.
It stays here.: Det bliver her.
Make %s anonymous?: Vil du anonymisere %s?
The name goes from revisions, collections, tickets, reviews and the audit trail, and so do the addresses that the user signed in from. This cannot be undone.: Navnet fjernes fra versioner, samlinger, sager, gennemsyn og ændringsloggen, og det samme gør de adresser, som brugeren loggede ind fra. Det kan ikke fortrydes.
Make anonymous: Anonymisér
The user is made anonymous.: Brugeren er anonymiseret.
Its title goes from the audit trail. A site that has edited its copy is asked to look at it instead. Backups that were taken before still have it. This cannot be undone.: Titlen fjernes fra ændringsloggen. Et websted, der har redigeret sin kopi, bliver i stedet bedt om at se på den. Sikkerhedskopier, der er taget før, har den stadig. Det kan ikke fortrydes.
Purge “%s”?: Vil du udviske “%s”?
Purge for good: Udvisk for altid
No copy waits for a decision.: Ingen kopi venter på en beslutning.
The hub has erased the originals of these for good, as when they held personal data. They have been edited here, so it is for you to decide whether they go too.: Hubben har udvisket originalerne til disse for altid, for eksempel fordi de indeholdt personoplysninger. De er redigeret her, så du bestemmer, om de også skal væk.
something without a title: noget uden titel
Keep it here: Behold den her
Its text, its revisions and the files that nothing else uses are erased, here and on every site that has a copy. If an importer brought it, so are the files and problems that the importer's tickets keep.: Teksten, versionerne og de filer, som intet andet bruger, udviskes her og på alle websteder, der har en kopi. Hvis den kom fra en importør, gælder det også de filer og problemer, som importørens sager gemmer.
The record is erased, here and on every site that has a copy. So are the files and problems of all the tickets of the collection %s, which can then no longer be retried.: Posten udviskes her og på alle websteder, der har en kopi. Det samme gælder filer og problemer i alle sager for samlingen %s, som derefter ikke kan forsøges igen.
It waits for review. Decline it first.: Den venter på gennemsyn. Afvis den først.
it has been purged here: den er udvisket her
Its text and the files that nothing else uses are erased here. The site keeps its original, and cannot submit it again.: Teksten og de filer, som intet andet bruger, udviskes her. Webstedet beholder sin original og kan ikke indsende den igen.
