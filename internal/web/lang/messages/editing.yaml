Content: Indhold
New content: Nyt indhold
Any: Alle
Source: Kilde
Filter: Filtrer
Deleted: Slettet
Not whole on Drupal sites: Ikke komplet på Drupal-websteder
Written here: Skrevet her
From the hub, updates on: Fra hubben, opdateringer til
From the hub, updates off: Fra hubben, opdateringer fra
Submitted to the hub: Indsendt til hubben
From a site: Fra et websted
From %s: Fra %s
Nothing matches: Intet passer
Show all content: Vis alt indhold
"With the ticked nodes:": "Med de markerede sider:"
"%d nodes are published.":
  en: ["%d node is published.", "%d nodes are published."]
  da: ["%d side er udgivet.", "%d sider er udgivet."]
"%d nodes are unpublished.":
  en: ["%d node is unpublished.", "%d nodes are unpublished."]
  da: ["%d side er afpubliceret.", "%d sider er afpubliceret."]
Restore: Gendan
Newer on the hub: Nyere på hubben
Gone from the hub: Væk fra hubben
Goes up %s: Udgives %s
Comes down %s: Tages ned %s

This node: Denne side
View: Vis
History: Historik
"New: %s": "Ny: %s"
Save draft: Gem kladde
Publish: Udgiv
Unpublish: Afpublicer
Preview: Forhåndsvis
Schedule: Tidsplan
Publish at: Udgiv den
Unpublish at: Afpublicer den
New tags: Nye tags
With commas between them.: Med komma imellem.
Title or address: Titel eller adresse
Upload a picture: Upload et billede
Uploading…: Uploader…
There are more. Type a few words to find them.: Der er flere. Skriv et par ord for at finde dem.
This is a preview, and nothing is saved. Your form is still open in its own tab.: Dette er en forhåndsvisning, og intet er gemt. Din formular er stadig åben i sin egen fane.
“%s” is saved and published.: “%s” er gemt og udgivet.
“%s” is saved, and will be published %s.: “%s” er gemt og udgives %s.
“%s” is saved as a draft.: “%s” er gemt som kladde.
“%s” is deleted. You can restore it here.: “%s” er slettet. Du kan gendanne den her.
“%s” is restored as a draft.: “%s” er gendannet som kladde.
"Not saved: the node was deleted while you were editing. What you typed is still here.": "Ikke gemt: Siden blev slettet, mens du redigerede. Det, du skrev, er her stadig."
"Not saved: %s changed the node while you were editing. What you typed is still here.": "Ikke gemt: %s ændrede siden, mens du redigerede. Det, du skrev, er her stadig."
"Not saved: you have been signed out. Sign in again in another tab, then save here.": "Ikke gemt: Du er blevet logget ud. Log ind igen i en anden fane, og gem så her."
The server cannot be reached. What you typed is still here, so try again in a moment.: Serveren svarer ikke. Det, du skrev, er her stadig, så prøv igen om lidt.
What saving would change in their version: Det ville du ændre i deres version ved at gemme
Use my version when I save again. Theirs stays in the history.: Brug min version, når jeg gemmer igen. Deres bliver i historikken.
"Sites that run BNF on Drupal get this without the paragraphs that they cannot take: %s.": "Websteder med BNF på Drupal får denne side uden de afsnit, de ikke kan tage imod: %s."

Revision %d: Version %d
Current: Nuværende
What revision %d changed: Det ændrede version %d
What going back to it would change: Det ville ændre sig ved at gå tilbage til den
To go back, first turn the node's updates off.: Slå først sidens opdateringer fra for at gå tilbage.
Revert to this revision: Gå tilbage til denne version
The node says again what it said in revision %d.: Siden har igen indholdet fra version %d.

The hub writes this node: Hubben skriver denne side
You choose its terms and when it is published. To change what it says, turn its updates off.: Du vælger dens emneord, og hvornår den udgives. Slå opdateringer fra for at ændre indholdet.
When a new version from there is approved, it replaces your changes.: Når en ny version derfra godkendes, erstatter den dine ændringer.
Changed there: Ændret der
Brought by: Hentet af
Updates from the hub: Opdateringer fra hubben
"On": Til
"Off": Fra
Turn updates off: Slå opdateringer fra
Turn updates on: Slå opdateringer til
Updates are on. Any changes of your own are in the history.: Opdateringer er slået til. Dine egne ændringer ligger i historikken.
Updates are off, and you can edit the node.: Opdateringer er slået fra, og du kan redigere siden.
The hub has withdrawn this node. It stays unpublished until the hub publishes it again, or you turn its updates off.: Hubben har trukket denne side tilbage. Den forbliver afpubliceret, til hubben udgiver den igen, eller du slår dens opdateringer fra.
The hub no longer publishes this node. Check that it should stay here.: Hubben udgiver ikke længere denne side. Tjek, om den skal blive her.
The hub has a newer version.: Hubben har en nyere version.
See the difference: Se forskellen
The hub's version: Hubbens version
What taking the hub's version would change: Det ville ændre sig med hubbens version
Take the hub's version: Tag hubbens version
Your version stays in the history, and updates stay off.: Din version bliver i historikken, og opdateringer forbliver slået fra.
The node now says what the hub's does. Your version is in the history.: Siden har nu samme indhold som på hubben. Din version ligger i historikken.

Terms: Emneord
Add the term: Tilføj emneordet
No terms yet: Ingen emneord endnu
Tags and categories group your content, and are what sites subscribe to. Add the first one above.: Tags og kategorier samler dit indhold og er det, websteder abonnerer på. Tilføj det første ovenfor.
"%d published": "%d udgivet"
Rename: Omdøb
Merge: Læg sammen
Merge into: Læg sammen med
This term's nodes get that term instead. Links and subscriptions keep working. It cannot be undone.: Dette emneords sider får det andet i stedet. Links og abonnementer virker fortsat. Det kan ikke fortrydes.
The term “%s” is saved.: Emneordet “%s” er gemt.
“%s” is merged into “%s”.: “%s” er lagt sammen med “%s”.

Name, alt text or credit: Navn, alt-tekst eller kreditering
Add pictures: Tilføj billeder
Upload: Upload
No pictures found: Ingen billeder fundet
Upload a picture once, with its alt text and credit, and use it in any node.: Upload et billede én gang med alt-tekst og kreditering, og brug det på alle sider.
No alt text: Ingen alt-tekst
A change reaches the nodes that use the picture, unless they have a text of their own.: En ændring slår igennem på de sider, der bruger billedet, medmindre de har deres egen tekst.
No node uses this picture.: Ingen side bruger dette billede.
Remove from the library: Fjern fra biblioteket
Used in: Bruges i
"%d pictures are added.":
  en: ["%d picture is added.", "%d pictures are added."]
  da: ["%d billede er tilføjet.", "%d billeder er tilføjet."]
The picture is saved.: Billedet er gemt.
The picture is taken out of the library.: Billedet er fjernet fra biblioteket.
Purge: Udvisk
The hub has erased its original for good. This copy stayed because it was edited here.: Hubben har udvisket originalen for altid. Denne kopi blev, fordi den er redigeret her.
Purged on the hub: Udvisket på hubben
