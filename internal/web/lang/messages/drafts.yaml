Show it to a colleague: Vis den til en kollega
Saved a draft of: Gemte en kladde til
Discarded the draft of: Kasserede kladden til
the same parts of the live version have changed since the draft was begun; save the draft again: de samme dele af den udgivne version er ændret, siden kladden blev påbegyndt; gem kladden igen
it has no draft: den har ingen kladde
"%s has changed the draft since. Look at it again.": "%s har ændret kladden siden. Se på den igen."
This is a draft, which has not been published.: Dette er en kladde, som ikke er udgivet.
The draft is saved, and will be published %s. Until then visitors see the live version.: Kladden er gemt og bliver udgivet %s. Indtil da ser besøgende den udgivne version.
The draft is saved. Visitors still see the live version.: Kladden er gemt. Besøgende ser stadig den udgivne version.
Discard it: Kassér den
Discard the draft: Kassér kladden
The draft is discarded.: Kladden er kasseret.
You are editing a draft, which %s saved %s. Visitors and sites still get the live version.: Du redigerer en kladde, som %s gemte %s. Besøgende og biblioteker får stadig den udgivne version.
The changes above are then lost for good. The live version stays as it is.: Ændringerne ovenfor går så tabt for altid. Den udgivne version forbliver, som den er.
Its draft goes up %s: Kladden udgives %s
Has a draft: Har en kladde
There is no such draft. It may have been published or discarded.: Kladden findes ikke. Den er måske udgivet eller kasseret.
It will be published %s.: Den bliver udgivet %s.
What publishing the draft would change: Hvad udgivelse af kladden vil ændre
The live version has since been changed in the same places.: Den udgivne version er siden ændret de samme steder.
Compare, share or discard the draft: Sammenlign, del eller kassér kladden
Open the draft: Åbn kladden
Anyone who has this link can read the draft, until it is published or discarded.: Alle med dette link kan læse kladden, indtil den bliver udgivet eller kasseret.
"Not saved: %s has changed some of the same things. What you typed is still here.": "Ikke gemt: %s har ændret nogle af de samme ting. Det, du har skrevet, er her stadig."
"Not saved: it was deleted while you were editing. What you typed is still here.": "Ikke gemt: siden blev slettet, mens du redigerede. Det, du har skrevet, er her stadig."
Restore it with my version when I save again: Gendan den med min version, når jeg gemmer igen
Use mine in these places: Brug min version disse steder
Use theirs in these places: Brug den andens version disse steder
Choose, and save again: Vælg, og gem igen
Where your version differs from theirs: Hvor din version afviger fra den andens
Everything else that either of you changed is kept.: Alt andet, som I hver især har ændret, bevares.
You have typed something here that was not saved.: Du har skrevet noget her, som ikke blev gemt.
Bring it back: Hent det frem igen
Throw it away: Smid det væk
