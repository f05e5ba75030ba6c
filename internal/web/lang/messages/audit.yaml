Used a sign-in link for: Brugte et login-link til
Connected single sign-on to: Forbandt fælles login med
Changed the role of: Ændrede rollen for
Changed the email address of: Ændrede e-mailadressen for
Changed the password of: Ændrede adgangskoden for
Reset the password of: Nulstillede adgangskoden for
Asked for a new password for: Bad om en ny adgangskode til
Turned on the second factor of: Slog totrinslogin til for
Turned off the second factor of: Slog totrinslogin fra for
Replaced the recovery codes of: Udskiftede nødkoderne for
Ended sessions of: Afsluttede sessioner for
Deleted the user: Slettede brugeren
Made the token: Oprettede nøglen
Revoked the token: Spærrede nøglen
Made a pairing code for the site: Oprettede en forbindelseskode til webstedet
Paired the site: Forbandt webstedet
Renamed the site: Omdøbte webstedet
Changed the address of the site: Ændrede adressen på webstedet
Revoked the site: Spærrede webstedet
Removed the site: Fjernede webstedet
Set the password of Drupal sites: Satte adgangskoden for Drupal-websteder
Turned off the password of Drupal sites: Slog adgangskoden for Drupal-websteder fra
Changed the setting: Ændrede indstillingen
with a password: med adgangskode
with a code: med en kode
with a recovery code: med en nødkode
with a link: med et link
by single sign-on: med fælles login
and published it: og udgav den
an unknown user: en ukendt bruger
Submissions: Indsendte sider
Exports of private data: Eksport af private data
Sign-ins: Login
Created the page: Oprettede siden
Edited the page: Redigerede siden
Sent to the hub: Sendte til hubben
Published the page: Udgav siden
Unpublished the page: Afpublicerede siden
Changed the schedule of: Ændrede tidsplanen for
Deleted the page: Slettede siden
Restored the page: Gendannede siden
Imported from the hub: Importerede fra hubben
Withdrew from the hub: Trak tilbage fra hubben
Turned on the hub's updates of: Slog hubbens opdateringer til for
Turned off the hub's updates of: Slog hubbens opdateringer fra for
Saved the tag or category: Gemte tagget eller kategorien
Merged the tags or categories: Flettede tags eller kategorier
Described the picture: Beskrev billedet
Removed the picture: Fjernede billedet
Submitted for review: Indsendte til gennemsyn
Approved the submission: Godkendte den indsendte side
Declined the submission: Afslog den indsendte side
Withdrew the submission: Tilbagetrak den indsendte side
Changed the collection: Ændrede samlingen
Made public the collection: Offentliggjorde samlingen
Made private the collection: Lukkede for offentlig adgang til samlingen
Changed which sites get the collection: Ændrede, hvilke websteder der får samlingen
Gave another owner to the collection: Gav en anden ejer til samlingen
Deleted the collection: Slettede samlingen
Edited the record: Redigerede posten
Merged duplicates into the record: Flettede dubletter ind i posten
Deleted the record: Slettede posten
Adopted a new profile for: Tog en ny profil i brug for
Began an import into: Begyndte en import til
Retried the import into: Gentog importen til
Cancelled the import into: Annullerede importen til
Undid the import into: Fortrød importen til
Deleted the ticket for: Slettede sagen for
Exported private records from: Eksporterede private poster fra
Downloaded the file of an import into: Hentede filen fra en import til
Exported the audit trail: Eksporterede ændringsloggen
Confirmed the deletions of the importer: Bekræftede sletningerne for importøren
Confirmed the deletions of the catalogue: Bekræftede sletningerne for kataloget
Asked for a run of the catalogue: Bad om en kørsel af kataloget
Sent records again to: Sendte poster igen til
Paired with the hub: Forbandt til hubben
Subscribed to: Abonnerede på
Changed the subscription to: Ændrede abonnementet på
Ended the subscription to: Afsluttede abonnementet på
Signed in as: Loggede ind som
Failed to sign in as: Kunne ikke logge ind som
Invited the user: Inviterede brugeren
Export these as CSV: Eksportér disse som CSV
No entry matches: Ingen hændelser passer
What: Hvad
A visitor: En besøgende
Its history: Dens historik
Name, title or address: Navn, titel eller adresse
First day: Første dag
Last day: Sidste dag
Took the name off the work of: Fjernede navnet fra arbejdet af
Purged a page: Udviskede en side
Purged a record: Udviskede en post
Kept, though the hub had purged it,: Beholdt, selv om hubben havde udvisket den,
Took a backup: Tog en sikkerhedskopi
"(since purged)": "(siden udvisket)"
Took every role from: Tog alle roller fra
Used a recovery code of: Brugte en nødkode for
