Hub: Hub
Browse: Gennemse
Browse the hub: Gennemse hubben
Log in to the hub: Log ind på hubben
Pair with a hub: Forbind til en hub
Ask an administrator to pair it.: Bed en administrator om at forbinde den.
A site that is paired with a hub can import its pages, subscribe to its tags and submit pages of its own.: Et websted, der er forbundet til en hub, kan importere dens sider, abonnere på dens tags og indsende sine egne sider.
The hub cannot be browsed just now: Hubben kan ikke gennemses lige nu
What this site has imported is not affected.: Det, som dette websted har importeret, er ikke berørt.
Try again: Prøv igen
"%s (%d)": "%s (%d)"
Tag or category: Tag eller kategori
Show: Vis
Nothing is published here yet: Der er endnu ikke udgivet noget her
Subscribe to a tag or a category, and its pages arrive as they are published.: Abonnér på et tag eller en kategori, så kommer siderne, efterhånden som de udgives.
Import: Importér
Import the ticked: Importér de valgte
Publish at once: Udgiv straks
Skip: Spring over
Skipped: Sprunget over
Mark as new: Markér som ny
New: Ny
Written here: Skrevet her
"%d pages on %s":
  en: ["%d page on %s", "%d pages on %s"]
  da: ["%d side på %s", "%d sider på %s"]
Tick at least one page first.: Vælg først mindst én side.
The marks are changed.: Markeringerne er ændret.
"%d of %d were imported. %s": "%d af %d blev importeret. %s"
"%d pages are imported and published.":
  en: ["%d page is imported and published.", "%d pages are imported and published."]
  da: ["%d side er importeret og udgivet.", "%d sider er importeret og udgivet."]
"%d pages are imported as drafts.":
  en: ["%d page is imported as a draft.", "%d pages are imported as drafts."]
  da: ["%d side er importeret som kladde.", "%d sider er importeret som kladder."]
Import by address: Importér fra adresse
The page's address on the hub, or its UUID: Sidens adresse på hubben eller dens UUID
Find the page: Find siden
Import from %s: Importér fra %s
This site already has that page.: Dette websted har allerede den side.
Open it: Åbn den
Keep it updated: Hold den opdateret
The copy takes the hub's corrections, and is taken down if the hub withdraws it. Turn this off to edit it.: Kopien får hubbens rettelser og tages ned, hvis hubben trækker siden tilbage. Slå det fra for at redigere den.
Otherwise it is a draft. Pages that it links to come along as drafts.: Ellers bliver den en kladde. Sider, som den linker til, følger med som kladder.
The page is imported as a draft. Visitors see it once you publish it.: Siden er importeret som kladde. Besøgende ser den, når du udgiver den.
You are here for %s.: Du er her på vegne af %s.
You are here for %s. Open a page to import it, or a tag or category to subscribe to it.: Du er her på vegne af %s. Åbn en side for at importere den, eller et tag eller en kategori for at abonnere.
Leave: Afslut
Drupal sites cannot receive this page.: Drupal-websteder kan ikke modtage denne side.
Held by %d sites:
  en: ["Held by %d site", "Held by %d sites"]
  da: ["Findes på %d websted", "Findes på %d websteder"]
Updates off: Opdatering slået fra
Which library are you from?: Hvilket bibliotek kommer du fra?
Sign in on your library's own site and choose “Log in to the hub”. That brings you back here, with buttons for importing and subscribing.: Log ind på dit biblioteks eget websted, og vælg “Log ind på hubben”. Så kommer du tilbage hertil med knapper til at importere og abonnere.
"Your site's forms also take this UUID:": "Formularerne på dit websted tager også dette UUID:"
The address lacks callbackUrl. Start from “Log in to the hub” on your library's own site.: Adressen mangler callbackUrl. Begynd med “Log ind på hubben” på dit biblioteks eget websted.
Pairing: Forbindelse
Paired: Forbundet
Pair: Forbind
Pair again: Forbind igen
Pairing code: Forbindelseskode
Last in step: Senest ajour
The hub's address: Hubbens adresse
Do this if the hub has moved or has revoked this site. Subscriptions carry on where they left off.: Gør det, hvis hubben er flyttet eller har spærret dette websted. Abonnementerne fortsætter, hvor de slap.
Ask the hub's administrator to invite this site with the address %s. You then get a code.: Bed hubbens administrator om at invitere dette websted med adressen %s. Så får du en kode.
This site is now paired with %s.: Dette websted er nu forbundet til %s.
"%s answers at that address.": "%s svarer på den adresse."
"That address cannot be reached from this server: %s.": "Den adresse kan ikke nås fra denne server: %s."
That is not a server's address, such as https://library.example.: Det er ikke en serveradresse som https://bibliotek.example.
Something answers there, but it is not shelfwire. It may be a Drupal site, but cannot be a hub.: Noget svarer dér, men det er ikke shelfwire. Det kan være et Drupal-websted, men ikke en hub.
Submitted: Indsendt
Submitted to the hub: Indsendt til hubben
Submit to the hub: Indsend til hubben
Submit the new version: Indsend den nye version
Withdraw: Træk tilbage
Withdrawn: Trukket tilbage
Being withdrawn: Trækkes tilbage
Not sent yet: Ikke sendt endnu
Waiting for review: Venter på gennemsyn
Approved: Godkendt
Declined: Afslået
Refused: Afvist
Other libraries can have this page through %s.: Andre biblioteker kan få denne side gennem %s.
Once it is published, this page can be submitted to %s.: Når siden er udgivet, kan den indsendes til %s.
Nothing has been submitted: Intet er indsendt
Open a page that was written and published here, and choose “Submit to the hub”.: Åbn en side, der er skrevet og udgivet her, og vælg “Indsend til hubben”.
Review: Gennemsyn
Nothing waits for review: Intet venter på gennemsyn
Pages that the libraries submit from their own sites show up here.: Sider, som bibliotekerne indsender fra deres egne websteder, vises her.
From: Fra
Decided by: Afgjort af
Tags and categories: Tags og kategorier
Sites that subscribe to one of these get the page.: Websteder, der abonnerer på en af disse, får siden.
New tags, with commas between: Nye tags, adskilt af kommaer
A word to the library (optional): En besked til biblioteket (valgfri)
Approve and publish: Godkend og udgiv
Decline: Afslå
The page is published. Sites that subscribe to its terms get it now.: Siden er udgivet. Websteder, der abonnerer på dens emneord, får den nu.
The submission is declined.: Den indsendte side er afslået.
What differs from the version on the hub: Det, der afviger fra versionen på hubben
Not withdrawn: Ikke trukket tilbage
This site no longer has a copy of the collection.: Dette websted har ikke længere en kopi af samlingen.
“%s” is private on the hub, so this site's copy is erased with the subscription.: “%s” er privat på hubben, så dette websteds kopi slettes sammen med abonnementet.
A collection that is private on the hub can never be public here. Its copy is erased when the subscription or the sharing ends.: En samling, der er privat på hubben, kan aldrig blive offentlig her. Kopien slettes, når abonnementet eller delingen ophører.
The collection %q came from the hub, and can be made public only if it is public there.: Samlingen %q kommer fra hubben og kan kun gøres offentlig, hvis den er offentlig dér.
Taken down by the hub: Taget ned af hubben
