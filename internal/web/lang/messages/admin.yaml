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
Made: Oprettet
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
A reset takes the password away, signs the user out everywhere, and gives a new sign-in link. Deleting cannot be undone; revisions keep the name.: En nulstilling fjerner adgangskoden, logger brugeren ud overalt og giver et nyt link. En sletning kan ikke fortrydes; revisionerne beholder navnet.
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
Choose a name or a thing to see its changes alone.: Vælg et navn eller en ting for kun at se dens ændringer.
When: Hvornår
Who: Hvem
Did: Gjorde
To: Ved
"%d followed collections are withdrawn, or differ from the hub's":
  en: ["%d followed collection is withdrawn, or differs from the hub's", "%d followed collections are withdrawn, or differ from the hub's"]
  da: ["%d fulgt samling er trukket tilbage eller afviger fra hubbens", "%d fulgte samlinger er trukket tilbage eller afviger fra hubbens"]
The search index cannot be kept up to date. The server's log says why: Søgeindekset kan ikke holdes ajour. Serverens log fortæller hvorfor
