Overview: Overblik
Needs attention: Kræver opmærksomhed
Nothing does.: Det er der ikke noget, der gør.
Changed lately: Ændret for nylig
Nothing has been written or imported yet.: Der er endnu ikke skrevet eller importeret noget.
Write something: Skriv noget
This server shares with nobody yet: Denne server deler endnu ikke med nogen
Invite sites to make it a hub, or pair it with a hub to make it a site.: Invitér websteder for at gøre den til en hub, eller forbind den til en hub.
"%d jobs are failing":
  en: ["%d job is failing", "%d jobs are failing"]
  da: ["%d job fejler", "%d job fejler"]
"%d pages have paragraphs that Drupal sites do not get":
  en: ["%d page has paragraphs that Drupal sites do not get", "%d pages have paragraphs that Drupal sites do not get"]
  da: ["%d side har afsnit, som Drupal-websteder ikke får", "%d sider har afsnit, som Drupal-websteder ikke får"]
"%d pages could not be taken from the hub":
  en: ["%d page could not be taken from the hub", "%d pages could not be taken from the hub"]
  da: ["%d side kunne ikke hentes fra hubben", "%d sider kunne ikke hentes fra hubben"]
"%d pages from the hub are not published here":
  en: ["%d page from the hub is not published here", "%d pages from the hub are not published here"]
  da: ["%d side fra hubben er ikke udgivet her", "%d sider fra hubben er ikke udgivet her"]
"%d sites have gone silent":
  en: ["%d site has gone silent", "%d sites have gone silent"]
  da: ["%d websted er blevet tavst", "%d websteder er blevet tavse"]
"%d submissions wait for review":
  en: ["%d submission waits for review", "%d submissions wait for review"]
  da: ["%d indsendt side venter på gennemsyn", "%d indsendte sider venter på gennemsyn"]
"%d submissions were turned down":
  en: ["%d submission was turned down", "%d submissions were turned down"]
  da: ["%d indsendt side blev afslået", "%d indsendte sider blev afslået"]
Settings: Indstillinger
Sites: Websteder
Registered sites: Registrerede websteder
No site is registered: Intet websted er registreret
Invite a library below, and this server becomes its hub.: Invitér et bibliotek nedenfor, så bliver denne server dets hub.
Library: Bibliotek
Last contact: Seneste kontakt
Not known: Kendes ikke
Invited: Inviteret
Silent: Tavst
Revoked: Spærret
Revoke: Spær
Revoke %s?: Spær %s?
"%s is revoked.": "%s er spærret."
New code: Ny kode
Invite: Invitér
Invite a site: Invitér et websted
Invite many: Invitér mange
Invite all: Invitér alle
The library's name: Bibliotekets navn
The site's address: Webstedets adresse
A name that is already here gets the new address and a new code.: Et navn, der findes i forvejen, får den nye adresse og en ny kode.
Excel or CSV file: Excel- eller CSV-fil
Choose an Excel or CSV file first.: Vælg først en Excel- eller CSV-fil.
One library on each row, with its name and its address.: Ét bibliotek pr. række med navn og adresse.
Send each library its code and the address %s. A code works once, within a week, and is not shown again. A Drupal site needs none.: Send hvert bibliotek dets kode og adressen %s. En kode virker én gang inden for en uge og vises ikke igen. Et Drupal-websted behøver ingen.
It gets and submits nothing more until it pairs with a new code. It erases its copies of private collections, and keeps the rest.: Det modtager og indsender ikke mere, før det parres med en ny kode. Det sletter sine kopier af private samlinger og beholder resten.
Its code stops working, and it can no longer log in or push. A Drupal site can still read what is published until you change the shared password.: Dets kode holder op med at virke, og det kan ikke længere logge ind eller indsende. Et Drupal-websted kan stadig læse det udgivne, indtil du skifter den fælles adgangskode.
Drupal sites: Drupal-websteder
Can sign in: Kan logge ind
Cannot sign in: Kan ikke logge ind
The shared password: Den fælles adgangskode
BNF's sites all sign in with this. The hub sends it to registered addresses only.: Alle BNF's websteder logger ind med den. Hubben sender den kun til registrerede adresser.
Set the password: Gem adgangskoden
Turn off: Slå fra
Drupal sites can no longer sign in.: Drupal-websteder kan ikke længere logge ind.
Drupal sites can sign in with the new password.: Drupal-websteder kan logge ind med den nye adgangskode.
Users: Brugere
All users: Alle brugere
Role: Rolle
Change: Ret
No password: Ingen adgangskode
Invite a user: Invitér en bruger
What they sign in with. Revisions show it.: Det, de logger ind med. Det vises ved revisioner.
Send %s this link. It works once, within a week, and is not shown again.: Send dette link til %s. Det virker én gang inden for en uge og vises ikke igen.
Save the role: Gem rollen
The role of %s is saved.: Rollen for %s er gemt.
Reset the password: Nulstil adgangskoden
Delete the user: Slet brugeren
"%s is deleted.": "%s er slettet."
Site: Websted
Reader: Læser
Contributor: Bidragyder
Editor: Redaktør
Administrator: Administrator
Also learns what has been withdrawn, and may push.: Får også at vide, hvad der er trukket tilbage, og må indsende.
Reads what is published, and private collections.: Læser det udgivne og private samlinger.
Uploads to, reads and changes collections of its own.: Uploader til, læser og ændrer sine egne samlinger.
Reads drafts, changes all content and manages subscriptions.: Læser kladder, ændrer alt indhold og styrer abonnementer.
Also manages users, tokens and sites.: Styrer også brugere, nøgler og websteder.
Tokens: Nøgler
All tokens: Alle nøgler
There are no tokens: Der er ingen nøgler
Make one below for each program that calls the API.: Opret én nedenfor til hvert program, der kalder API'et.
Make a token: Opret en nøgle
Make the token: Opret nøglen
What it is for: Hvad den skal bruges til
Copy the token for %s now. It is not shown again.: Kopiér nøglen til %s nu. Den vises ikke igen.
Any program that uses this token is refused from then on.: Ethvert program, der bruger denne nøgle, afvises fra da af.
Queues: Køer
Queue: Kø
All queues: Alle køer
Running: Kører
Due: Forfaldne
Planned: Planlagte
Failing jobs: Job, der fejler
No job is failing.: Intet job fejler.
Job: Job
Reason: Årsag
Attempts: Forsøg
Next attempt: Næste forsøg
Set aside: Lagt til side
Title: Titel
Try all again: Prøv alle igen
It is being tried again.: Det bliver forsøgt igen.
"%d imports have failed lately":
  en: ["%d import has failed lately", "%d imports have failed lately"]
  da: ["%d import er mislykkedes for nylig", "%d importer er mislykkedes for nylig"]
"%d importer batches are failing":
  en: ["%d importer batch is failing", "%d importer batches are failing"]
  da: ["%d portion fra en importør fejler", "%d portioner fra importører fejler"]
Audit trail: Ændringslog
All changes: Alle ændringer
Show all changes: Vis alle ændringer
When: Hvornår
Who: Hvem
"%d followed collections are withdrawn, or differ from the hub's":
  en: ["%d followed collection is withdrawn, or differs from the hub's", "%d followed collections are withdrawn, or differ from the hub's"]
  da: ["%d fulgt samling er trukket tilbage eller afviger fra hubbens", "%d fulgte samlinger er trukket tilbage eller afviger fra hubbens"]
The search index cannot be kept up to date. The server's log says why: Søgeindekset kan ikke holdes ajour. Serverens log fortæller hvorfor
General: Generelt
Remove %s?: Vil du fjerne %s?
It gets and submits nothing more, and its submissions go from the review list. Those that were approved stay published. It erases its copies of private collections, and keeps the rest. This cannot be undone.: Det modtager og indsender ikke mere, og dets indsendte sider forsvinder fra listen til gennemsyn. De godkendte forbliver udgivet. Det sletter sine kopier af private samlinger og beholder resten. Det kan ikke fortrydes.
Remove the site: Fjern webstedet
"%s is removed.": "%s er fjernet."
"%s is saved.": "%s er gemt."
Last use: Sidst brugt
Expires: Udløber
A reader's or a contributor's token can be limited to one.: En læsers eller bidragyders nøgle kan begrænses til én.
Expired: Udløbet
All that its role reaches: Alle, som rollen giver adgang til
Acts as %s: Handler som %s
Only in %s: Kun i %s
Its collection is deleted: Dens samling er slettet
Expires on %s: Udløber %s
The email address of %s is saved.: E-mailadressen for %s er gemt.
Change your own password under Account.: Skift din egen adgangskode under Konto.
The invitation is sent there.: Invitationen sendes dertil.
This server has no mail server yet, so you get a link to pass on.: Denne server har endnu ingen mailserver, så du får et link, som du kan give videre.
Email address (optional): E-mailadresse (valgfri)
This link has been sent to %s. It works once, within a week, and is not shown again.: Dette link er sendt til %s. Det virker én gang inden for en uge og vises ikke igen.
Single sign-on: Fælles login
Second factor: Totrinslogin
The organisation sets this user's role and address anew at each sign-in.: Organisationen fastsætter denne brugers rolle og adresse på ny ved hvert login.
Save the address: Gem adressen
Change your password: Skift din adgangskode
The user loses their password, second factor and own tokens, and is signed out everywhere. You get a new sign-in link for them.: Brugeren mister sin adgangskode, sit totrinslogin og sine egne nøgler og logges ud overalt. Du får et nyt login-link til vedkommende.
Reset the password of %s?: Vil du nulstille adgangskoden for %s?
This is your own account.: Dette er din egen konto.
Their sessions and own tokens stop working. What they have written stays, and revisions and the audit trail keep the name. This cannot be undone.: Brugerens sessioner og egne nøgler holder op med at virke. Det skrevne bliver, og versioner og ændringsloggen beholder navnet. Det kan ikke fortrydes.
They get a new account at their next sign-in, unless the organisation has taken them out of its groups.: Brugeren får en ny konto ved næste login, medmindre organisationen har taget vedkommende ud af sine grupper.
Delete %s?: Vil du slette %s?
Last sign-in: Seneste login
"%d copies that were edited here are purged on the hub":
  en: ["%d copy that was edited here is purged on the hub", "%d copies that were edited here are purged on the hub"]
  da: ["%d kopi, der er redigeret her, er udvisket på hubben", "%d kopier, der er redigeret her, er udvisket på hubben"]
Deleted users: Slettede brugere
The last backup was taken %s, as %s.: Den seneste sikkerhedskopi blev taget %s som %s.
A backup has failed, or is late: En sikkerhedskopi er mislykket eller forsinket
This server's certificate is missing, or is about to expire: Denne servers certifikat mangler eller er ved at udløbe
